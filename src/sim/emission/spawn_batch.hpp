// Spawning one block of particles, gathered from many runs into a staging buffer.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Spawns up to block_size particles, each at its own moment within the tick, moves them to the tick's end, and copies
/// them to their slots. Counts each request's survivors.
void spawn_batch(const WorldState& world, const EffectState& effect, std::size_t emitter,
                 std::span<SpawnRequest> requests, float* workspace);

} // namespace motes::detail
