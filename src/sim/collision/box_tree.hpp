// A tree of boxes, for finding those near a place. Changing one costs about the logarithm of their number.
#pragma once

#include "base/point.hpp"
#include "base/slots.hpp"

#include <array>
#include <span>

namespace motes::detail {

/// An Extent, rounded outwards.
struct TreeBox {
    Vec2 min;
    Vec2 max;

    static TreeBox around(const Extent& extent);
    bool meets(const Extent& other) const { return Extent{min, max}.meets(other); }
    bool operator==(const TreeBox&) const = default;
};

/// Its shape depends on the order of the changes, so no result may follow from the order in which it finds things.
class BoxTree {
public:
    struct Node {
        TreeBox box;
        int categories = 0;                                         ///< Of all below it.
        std::array<std::uint32_t, 2> children = {no_slot, no_slot}; ///< A leaf has none.
        std::uint32_t item = 0;                                     ///< A leaf's.
        std::uint32_t parent = no_slot;
        std::uint32_t leaves = 1;
        std::uint32_t waiting = no_slot; ///< A leaf's place among those that are not yet in the tree.
        /// Leaves are sorted by this. A branch parts them along one axis, at its own.
        Vec2 place = {};
        bool parts_by_y = false;

        bool is_leaf() const { return children[0] == no_slot; }
    };

    explicit BoxTree(const Allocator& allocator) : nodes_(allocator), waiting_(allocator), order_(allocator) {}

    /// Makes room for so many leaves in all. These two return false if memory runs out.
    [[nodiscard]] bool reserve(std::size_t leaves);
    [[nodiscard]] bool copy_from(const BoxTree& other);

    /// Returns the leaf, for which there must be room. `place` is a finite point in or near the extent.
    std::uint32_t add(const Extent& extent, Point place, int categories, std::uint32_t item);
    void change(std::uint32_t leaf, const Extent& extent, Point place, int categories);
    void remove(std::uint32_t leaf);
    void clear();

    /// Must come between any `add` or `change`, and a search.
    void prepare();

    std::size_t leaves() const { return (root_ == no_slot ? 0 : nodes_[root_].leaves) + waiting_.size(); }
    /// Whether any is of a category in `mask`.
    bool has_any(int mask) const { return root_ != no_slot && (root().categories & mask) != 0; }
    const Node& root() const {
        assert(waiting_.empty() && "prepare has run since the latest change");
        return nodes_[root_];
    }
    const Node& operator[](std::uint32_t node) const { return nodes_[node]; }

    /// Calls `visit(item)` for each leaf of a category in `mask` whose box meets `area`.
    template <class Visit>
    void for_each_near(const Extent& area, int mask, const Visit& visit) const {
        if (has_any(mask)) {
            search(root(), area, mask, [&](const Node& leaf) { visit(leaf.item); });
        }
    }

    /// Likewise `visit(box)`.
    template <class Visit>
    void for_each_box_near(const Extent& area, int mask, const Visit& visit) const {
        if (has_any(mask)) {
            search(root(), area, mask, [&](const Node& leaf) { visit(leaf.box); });
        }
    }

    /// Whether each branch is the sum of its children. It reads them all.
    bool is_sound() const;

private:
    template <class Visit>
    void search(const Node& node, const Extent& area, int mask, const Visit& visit) const {
        if ((node.categories & mask) == 0 || !node.box.meets(area)) {
            return;
        }
        if (node.is_leaf()) {
            visit(node);
            return;
        }
        search(nodes_[node.children[0]], area, mask, visit);
        search(nodes_[node.children[1]], area, mask, visit);
    }

    void take_out(std::uint32_t leaf);
    void put_in(std::uint32_t leaf);
    void hang(std::uint32_t node, std::uint32_t parent, std::uint32_t in_place_of);
    Node summed(Node branch) const;
    void refit(std::uint32_t branch);
    void take_apart(std::uint32_t node);
    std::uint32_t build(std::span<std::uint32_t> leaves);

    Slots<Node> nodes_;
    std::uint32_t root_ = no_slot;
    Array<std::uint32_t> waiting_;
    Array<std::uint32_t> order_; // Kept only for its memory.
};

} // namespace motes::detail
