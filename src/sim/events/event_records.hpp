// What happened to particles in a step becomes events for the game, and children for the next round of births. It is
// read from their columns on one thread, in order, so that neither depends on how the step was cut into chunks.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Call after the runs have moved, and before anything is born in their pool.
void collect_events(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);

/// Call once the requests have been spawned.
void collect_events_of_newborns(WorldState& world, EffectState& effect, std::size_t emitter,
                                std::span<const SpawnRequest> requests);

} // namespace motes::detail
