// The kernels that drop a pool's dead and leave room for its newborns. They first list what is to move, and then replay
// that list for each column.
#pragma once

#include "compile/layout.hpp"
#include "simd/target.hpp"

namespace motes::detail {

/// Some of max_lanes slots, which are to lie side by side. Junk may be written after them, up to max_lanes in all.
struct Move {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t kept; ///< A bit for each slot. With none, max_lanes blank cells are written instead.
};

/// Adds the moves that take the living among `count` slots from `first` on to `to` and after. Returns how many those
/// are. `moves` must have room for one more than there are groups of max_lanes, and is left pointing past the last.
std::size_t plan_compaction(Target target, const Columns& columns, std::size_t first, std::size_t count,
                            float age_offset, std::size_t to, Move*& moves);

/// The moves must be in order, so that each overwrites the junk of those before.
void replay_moves(Target target, std::span<const Move> moves, const float* from, float* to, float blank);

} // namespace motes::detail
