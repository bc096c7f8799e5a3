// How an instance ends.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// It has no particles, and nothing can bring it any.
bool has_ended(const Simulation& sim, const EffectState& effect, std::size_t instance);

/// Empties one of its runs or all of them, and drops their schedules.
void remove_particles(Simulation& sim, Pool& pool, std::size_t instance);
void remove_particles(Simulation& sim, EffectState& effect, std::size_t instance);

/// Makes the handle stale and adds it to `report`. The instance itself goes later.
void finish(WorldState& world, EffectState& effect, std::size_t instance, Array<Instance>& report);

/// Closes the gaps that finished instances have left in the effect's arrays.
void remove_finished_instances(Simulation& sim, EffectState& effect);

/// These two carry out World::stop and World::kill. The instance may have finished, and be staying only to be drawn.
void stop_instance(EffectState& effect, std::size_t index);
void kill_instance(WorldState& world, EffectState& effect, std::size_t index);

} // namespace motes::detail
