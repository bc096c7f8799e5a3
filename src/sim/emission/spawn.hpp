// The phase of a tick that lets births in up to the budgets, finds room for them, and groups them into batches.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// After the runs have moved: spawns the particles that fell due in their latest step. `manual_particles` must be for
/// this emitter, and sorted by run.
void spawn_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                     std::span<const ManualParticle> manual_particles);

/// Last in a tick, spawns the children that events have left in `world.children`, and then theirs, and so on.
void spawn_children(WorldState& world);

} // namespace motes::detail
