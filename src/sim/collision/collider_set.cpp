#include "sim/collision/collider_set.hpp"

#include <cassert>

namespace motes::detail {
bool ColliderSet::add(const ColliderState& collider) {
    assert(list_.empty() || list_.back().handle.id < collider.handle.id);
    if (!reserve(list_.size() + 1)) {
        return false;
    }
    list_.push_reserved(collider);
    nodes_.clear();
    return true;
}

bool ColliderSet::set(const ColliderState& collider) {
    ColliderState* const found = find(collider.handle);
    if (found != nullptr) {
        *found = collider;
        nodes_.clear();
    }
    return found != nullptr;
}

bool ColliderSet::remove(Collider handle) {
    ColliderState* const found = find(handle);
    if (found != nullptr) {
        std::copy(found + 1, list_.end(), found);
        list_.truncate(list_.size() - 1);
        nodes_.clear();
    }
    return found != nullptr;
}

void ColliderSet::shift(Point by) {
    for (ColliderState& collider : list_) {
        collider.place = collider.place - by;
        collider.extent = {collider.extent.min - by, collider.extent.max - by};
    }
    nodes_.clear();
}

bool ColliderSet::copy_from(const ColliderSet& other) {
    return reserve(other.list_.size()) && list_.copy_from(other.list_) && nodes_.copy_from(other.nodes_);
}

void ColliderSet::prepare() {
    if (nodes_.empty() && !list_.empty()) {
        order_.clear();
        for (std::uint32_t i = 0; i < list_.size(); ++i) {
            order_.push_reserved(i);
        }
        build({order_.data(), order_.size()});
    }
}

bool ColliderSet::reserve(std::size_t count) {
    return list_.reserve(count) && nodes_.reserve(2 * count) && order_.reserve(count);
}

ColliderState* ColliderSet::find(Collider handle) {
    ColliderState* const found = std::partition_point(
        list_.begin(), list_.end(), [&](const ColliderState& other) { return other.handle.id < handle.id; });
    return found != list_.end() && found->handle == handle ? found : nullptr;
}

// Halves them across the longer side of the box around their places.
void ColliderSet::build(std::span<std::uint32_t> some) {
    const std::size_t index = nodes_.size();
    Node node = {list_[some[0]].extent, 0, some[0]};
    Extent places = {list_[some[0]].place, list_[some[0]].place};
    for (const std::uint32_t i : some) {
        node.extent = joined(node.extent, list_[i].extent);
        node.categories |= list_[i].category;
        places = joined(places, {list_[i].place, list_[i].place});
    }
    nodes_.push_reserved(node);
    if (some.size() > 1) {
        const Point sides = places.max - places.min;
        const Point axis = sides.x > sides.y ? Point(1, 0) : Point(0, 1);
        const std::size_t half = some.size() / 2;
        std::nth_element(
            some.data(), some.data() + half, some.data() + some.size(),
            [&](std::uint32_t a, std::uint32_t b) { return list_[a].place.dot(axis) < list_[b].place.dot(axis); });
        build(some.first(half));
        build(some.subspan(half));
    }
    nodes_[index].end = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace motes::detail
