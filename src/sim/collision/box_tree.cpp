// A branch is built by halving its leaves, and a new leaf goes down by the same cuts. A branch that has grown lopsided
// is built again, which bounds the depth whatever the order of the leaves, and however large some of them are.
#include "sim/collision/box_tree.hpp"

namespace motes::detail {
namespace {

// A leaf that has strayed less than this from where it was sorted, or than its own size, stays on its branch.
constexpr double least_stray = 32;

float along(bool is_y, Vec2 place) {
    return is_y ? place.y : place.x;
}

} // namespace

TreeBox TreeBox::around(const Extent& extent) {
    const auto past = [](double value, double side) {
        return to_float(value + side * (std::abs(value) * 0x1p-22 + 1e-6));
    };
    return {{past(extent.min.x, -1), past(extent.min.y, -1)}, {past(extent.max.x, 1), past(extent.max.y, 1)}};
}

bool BoxTree::reserve(std::size_t leaves) {
    return nodes_.reserve(2 * leaves) && waiting_.reserve(leaves) && order_.reserve(leaves);
}

bool BoxTree::copy_from(const BoxTree& other) {
    root_ = other.root_;
    return reserve(other.leaves()) && nodes_.copy_from(other.nodes_) && waiting_.copy_from(other.waiting_);
}

std::uint32_t BoxTree::add(const Extent& extent, Point place, int categories, std::uint32_t item) {
    const std::uint32_t leaf = nodes_.add({.box = TreeBox::around(extent),
                                           .categories = categories,
                                           .item = item,
                                           .waiting = static_cast<std::uint32_t>(waiting_.size()),
                                           .place = rounded(place)});
    waiting_.push_reserved(leaf);
    return leaf;
}

void BoxTree::change(std::uint32_t leaf, const Extent& extent, Point place, int categories) {
    Node& node = nodes_[leaf];
    node.box = TreeBox::around(extent);
    node.categories = categories;
    const Point sides = extent.max - extent.min;
    const Point stray = place - node.place;
    if (node.waiting == no_slot &&
        std::max(std::abs(stray.x), std::abs(stray.y)) < std::max(least_stray, std::min(sides.x, sides.y))) {
        refit(node.parent);
        return;
    }
    take_out(leaf);
    node.place = rounded(place);
    node.waiting = static_cast<std::uint32_t>(waiting_.size());
    waiting_.push_reserved(leaf);
}

void BoxTree::remove(std::uint32_t leaf) {
    take_out(leaf);
    nodes_.remove(leaf);
}

void BoxTree::clear() {
    nodes_.clear();
    waiting_.clear();
    root_ = no_slot;
}

void BoxTree::prepare() {
    if (waiting_.empty()) {
        return;
    }
    const bool builds_all = 4 * waiting_.size() > leaves();
    order_.clear();
    if (builds_all && root_ != no_slot) {
        take_apart(root_);
    }
    for (const std::uint32_t leaf : waiting_) {
        nodes_[leaf].waiting = no_slot;
        builds_all ? order_.push_reserved(leaf) : put_in(leaf);
    }
    waiting_.clear();
    if (builds_all) {
        hang(build({order_.data(), order_.size()}), no_slot, root_);
    }
}

bool BoxTree::is_sound() const {
    std::size_t count = 0;
    const auto check = [&](const auto& self, std::uint32_t index, std::uint32_t parent) -> bool {
        const Node& node = nodes_[index];
        count += 1;
        if (node.parent != parent || node.is_leaf()) {
            return node.parent == parent && node.waiting == no_slot;
        }
        const Node sum = summed(node);
        return sum.box == node.box && sum.categories == node.categories && sum.leaves == node.leaves &&
               self(self, node.children[0], index) && self(self, node.children[1], index);
    };
    return (root_ == no_slot || check(check, root_, no_slot)) && count + waiting_.size() == nodes_.count();
}

void BoxTree::take_out(std::uint32_t leaf) {
    const Node& node = nodes_[leaf];
    if (node.waiting != no_slot) {
        nodes_[waiting_.back()].waiting = node.waiting;
        waiting_[node.waiting] = waiting_.back();
        waiting_.truncate(waiting_.size() - 1);
    } else if (node.parent == no_slot) {
        root_ = no_slot;
    } else {
        const Node& branch = nodes_[node.parent];
        hang(branch.children[branch.children[0] == leaf ? 1 : 0], branch.parent, node.parent);
        refit(branch.parent);
        nodes_.remove(node.parent);
    }
}

// It goes down to a leaf, or to the first branch that it would make lopsided, and that is built again with it.
void BoxTree::put_in(std::uint32_t leaf) {
    const Vec2 place = nodes_[leaf].place;
    std::uint32_t top = root_;
    while (!nodes_[top].is_leaf()) {
        const Node& branch = nodes_[top];
        const float past = along(branch.parts_by_y, place - branch.place);
        const bool is_second =
            past != 0 ? past > 0 : nodes_[branch.children[1]].leaves < nodes_[branch.children[0]].leaves;
        const std::uint32_t child = branch.children[is_second ? 1 : 0];
        if (4 * (nodes_[child].leaves + 1) > 3 * (branch.leaves + 1)) {
            break;
        }
        top = child;
    }
    const std::uint32_t parent = nodes_[top].parent;
    order_.clear();
    order_.push_reserved(leaf);
    take_apart(top);
    hang(build({order_.data(), order_.size()}), parent, top);
    refit(parent);
}

void BoxTree::hang(std::uint32_t node, std::uint32_t parent, std::uint32_t in_place_of) {
    nodes_[node].parent = parent;
    if (parent == no_slot) {
        root_ = node;
    } else {
        nodes_[parent].children[nodes_[parent].children[0] == in_place_of ? 0 : 1] = node;
    }
}

BoxTree::Node BoxTree::summed(Node branch) const {
    const Node& first = nodes_[branch.children[0]];
    const Node& second = nodes_[branch.children[1]];
    branch.box = joined(first.box, second.box);
    branch.categories = first.categories | second.categories;
    branch.leaves = first.leaves + second.leaves;
    return branch;
}

void BoxTree::refit(std::uint32_t branch) {
    for (; branch != no_slot; branch = nodes_[branch].parent) {
        nodes_[branch] = summed(nodes_[branch]);
    }
}

// Frees its branches, and adds its leaves to `order_`.
void BoxTree::take_apart(std::uint32_t node) {
    if (nodes_[node].is_leaf()) {
        order_.push_reserved(node);
        return;
    }
    take_apart(nodes_[node].children[0]);
    take_apart(nodes_[node].children[1]);
    nodes_.remove(node);
}

// Halves them across the longer side of the box around their places.
std::uint32_t BoxTree::build(std::span<std::uint32_t> leaves) {
    if (leaves.size() == 1) {
        return leaves[0];
    }
    TreeBox places = {nodes_[leaves[0]].place, nodes_[leaves[0]].place};
    for (const std::uint32_t leaf : leaves) {
        places = joined(places, {nodes_[leaf].place, nodes_[leaf].place});
    }
    const Vec2 sides = places.max - places.min;
    const bool by_y = sides.y > sides.x;
    const std::size_t half = leaves.size() / 2;
    std::nth_element(
        leaves.data(), leaves.data() + half, leaves.data() + leaves.size(),
        [&](std::uint32_t a, std::uint32_t b) { return along(by_y, nodes_[a].place) < along(by_y, nodes_[b].place); });
    Node branch = {.box = {}, .place = nodes_[leaves[half]].place, .parts_by_y = by_y};
    branch.children = {build(leaves.first(half)), build(leaves.subspan(half))};
    const std::uint32_t index = nodes_.add(summed(branch));
    nodes_[branch.children[0]].parent = nodes_[branch.children[1]].parent = index;
    return index;
}

} // namespace motes::detail
