// Drawing the instances that a game names, each whole and in the game's order. Their marks are made together, emitter
// by emitter, as in any other list, and the batches are then cut where the instance changes.
#pragma once

#include "draw/marks.hpp"

#include <tuple>

namespace motes::detail {

struct WorldState;

class OrderedInstances {
public:
    struct Entry {
        std::uint32_t effect = 0;
        std::uint32_t index = 0; ///< Among the effect's instances.
        std::uint32_t rank = 0;  ///< Its place in the game's order.

        bool operator<(const Entry& other) const {
            return std::tie(effect, index, rank) < std::tie(other.effect, other.index, other.rank);
        }
    };

    explicit OrderedInstances(const Allocator& allocator)
        : entries_(allocator), parts_(allocator), sorted_(allocator), starts_(allocator), arranged_(allocator) {}

    /// Leaves out those that have finished, and repeats. Returns false if memory runs out.
    [[nodiscard]] bool choose(const WorldState& world, std::span<const Instance> instances);

    /// By effect, and then by index.
    std::span<const Entry> entries() const { return {entries_.data(), entries_.size()}; }

    /// Of one of those. It takes the place of a mark's ground.
    float rank_of(std::uint32_t effect, std::size_t index) const;

    /// Replaces the batches with their parts, in order of rank. `ranks` has each batch's column of those, or null if
    /// all are its `ground`. Returns false if memory runs out.
    [[nodiscard]] bool arrange(Array<Batch>& batches, std::span<const float* const> ranks);

private:
    struct Part {
        std::uint32_t batch, first, count, rank;
    };

    Array<Entry> entries_;
    Array<Part> parts_;
    Array<Part> sorted_;
    Array<std::uint32_t> starts_; ///< Where the parts of each rank go.
    Array<Batch> arranged_;
    std::size_t ranks_ = 0;
};

} // namespace motes::detail
