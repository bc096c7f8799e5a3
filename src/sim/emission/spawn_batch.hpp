// Spawning one block of particles, gathered from many runs into a staging buffer.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Newborns need many more scratch columns than other blocks do, so theirs are shorter.
inline constexpr std::size_t spawn_batch_size = block_size / 2;

/// Spawns one block of particles, each at its own moment within the tick, moves them to the tick's end, and copies them
/// to their runs. Counts each request's survivors. The runs' clocks must already be at the tick's end.
void spawn_batch(const WorldState& world, const EffectState& effect, std::size_t emitter,
                 std::span<SpawnRequest> requests, Workspace& workspace);

} // namespace motes::detail
