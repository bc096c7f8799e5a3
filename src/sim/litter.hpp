// Bearing one block of newborns, gathered from many runs.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Newborns need many more scratch columns than other blocks do, so theirs are shorter.
inline constexpr std::size_t litter_size = block_size / 2;

/// Bears one block of particles, each at its own moment within the tick, moves them to the tick's end, and copies them
/// to their runs. Counts each brood's survivors. The runs' clocks must already be at the tick's end.
void bear_litter(const WorldState& world, const EffectState& effect, std::size_t emitter, std::span<Brood> broods,
                 Workspace& workspace);

} // namespace motes::detail
