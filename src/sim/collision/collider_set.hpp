// A World's colliders, and a tree of boxes for finding those near a place.
#pragma once

#include "base/memory.hpp"
#include "sim/collision/geometry.hpp"

#include <cassert>

namespace motes::detail {

/// A call that returns false ran out of memory, and changed nothing.
class ColliderSet {
public:
    explicit ColliderSet(const Allocator& allocator) : list_(allocator), nodes_(allocator), order_(allocator) {}

    /// Handles must rise.
    [[nodiscard]] bool add(const ColliderState& collider);
    /// These two return false if there is none with that handle.
    bool set(const ColliderState& collider);
    bool remove(Collider handle);
    /// Takes `by` from every place.
    void shift(Point by);
    [[nodiscard]] bool copy_from(const ColliderSet& other);

    /// In the order they were added.
    std::span<const ColliderState> all() const { return {list_.data(), list_.size()}; }

    /// Must come between any change and `for_each_near`.
    void prepare();

    /// Whether any is of a category in `mask`. It too must follow `prepare`.
    bool has_any(int mask) const { return !nodes_.empty() && (nodes_[0].categories & mask) != 0; }

    /// Calls `visit(index)` for each collider of a category in `mask` whose extent meets `area`, in no fixed order.
    template <class Visit>
    void for_each_near(const Extent& area, int mask, const Visit& visit) const {
        assert(nodes_.empty() == list_.empty() && "prepare has run since the latest change");
        for (std::size_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            const bool is_near = (node.categories & mask) != 0 && node.extent.meets(area);
            if (is_near && node.end == i + 1) {
                visit(node.collider);
            }
            i = is_near ? i + 1 : node.end;
        }
    }

private:
    // Each is followed by those below it, up to `end`.
    struct Node {
        Extent extent;
        std::uint32_t end = 0;
        std::uint32_t collider = 0;
        int categories = 0;
    };

    bool reserve(std::size_t count);
    ColliderState* find(Collider handle);
    void build(std::span<std::uint32_t> some);

    Array<ColliderState> list_;
    Array<Node> nodes_; // Empty after a change.
    Array<std::uint32_t> order_;
};

} // namespace motes::detail
