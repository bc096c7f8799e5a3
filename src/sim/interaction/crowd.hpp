// Some of a body's particles, copied out of their pools in the order of their places, with each one's neighbours.
#pragma once

#include "base/tasks.hpp"
#include "sim/interaction/members.hpp"
#include "sim/interaction/neighbours.hpp"

namespace motes::detail {

/// Four values of one particle, side by side so that a neighbour can read them in one load.
using Record = std::array<float, 4>;

/// It is filled and forgotten within a tick. Its columns are padded to a multiple of max_lanes, with particles that
/// have no neighbours and are `nowhere`.
class Crowd {
public:
    explicit Crowd(const Allocator& allocator) : slots(allocator), cells_(allocator), memory_(allocator) {}

    /// In the members' pools.
    Array<std::uint32_t> slots;

    /// Sorts the particles in `slots`, and lists as neighbours those that will be within `radius` after `lead` seconds.
    /// Velocities are divided by `speed_unit`. Makes room for `extra` columns. Returns false if memory runs out.
    [[nodiscard]] bool gather(Target target, const ParallelFor& parallel_for, Body body, float radius, float lead,
                              float speed_unit, std::size_t extra);

    /// These take from the extra columns: one that is not filled in, a copy of the pools', and one of the members'
    /// traits.
    float* new_columns(std::size_t columns = 1);
    float* copy_of(Column column);
    Operand trait(std::size_t which);
    /// One for each particle, and a blank one at which short lists of neighbours end. It takes four columns.
    Record* new_records(const Record& blank);

    /// Calls `visit(slot in the pool, place in the crowd)` for each of a member's particles.
    template <class Visit>
    void for_each(const MemberRun& member, const Visit& visit) const {
        const std::uint32_t* const in_pool = slots.data();
        const std::uint32_t* const places = places_;
        for (std::size_t k = member.first, end = member.end; k < end; ++k) {
            visit(in_pool[k], places[k]);
        }
    }
    void copy_back(const float* sorted, Column column) const;
    void copy_velocities_back() const;

    /// Calls `work(first, end)` for parts of the padded columns, on threads where there are enough.
    template <class Work>
    void share_out(const Work& work) const {
        constexpr std::size_t least_in_a_chunk = 1024;
        const std::size_t groups = padded / max_lanes;
        const std::size_t chunks =
            *parallel_for_ ? std::clamp<std::size_t>(count / least_in_a_chunk, 1, most_chunks) : 1;
        for_each_chunk(*parallel_for_, chunks, [&](std::size_t chunk) {
            work(groups * chunk / chunks * max_lanes, groups * (chunk + 1) / chunks * max_lanes);
        });
    }

    std::size_t count = 0;
    std::size_t padded = 0;
    float* x = nullptr;
    float* y = nullptr;
    float* vx = nullptr; ///< For matter, with its flow.
    float* vy = nullptr;
    NeighbourLists neighbours = {};

private:
    void copy_motion(const std::array<float*, 4>& to) const;
    float* in_order(const float* unsorted, float padding);

    Array<std::uint32_t> cells_;
    Array<float> memory_;
    Carver carver_;
    std::uint32_t* places_ = nullptr; // For each of `slots`.
    Body body_;
    const ParallelFor* parallel_for_ = nullptr;
    float speed_unit_ = 1;
};

} // namespace motes::detail
