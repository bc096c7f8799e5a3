// The phase of a tick that lets births in up to the budgets, finds room for them, and groups them into batches.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// After `count_deaths`: moves the runs' clocks on by their `step`, and spawns the particles that fall due.
/// `manual_particles` must be for this emitter, and sorted by run.
void spawn_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                     std::span<const ManualParticle> manual_particles);

/// Last in a tick, spawns the children that `count_deaths` and `spawn_particles` have left in `world.pending_children`,
/// and then theirs, and so on.
void spawn_children(WorldState& world);

} // namespace motes::detail
