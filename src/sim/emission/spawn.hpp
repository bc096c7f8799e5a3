// The phase of a tick that lets births in, up to the budgets.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// After the runs have moved: lets in the births that fell due in their latest step. `manual_particles` must be for
/// this emitter and sorted by run, and must stay until `spawn_admitted`. Returns how many passes the schedules took.
std::uint64_t admit_births(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                           std::span<const ManualParticle> manual_particles);

/// Last in a tick, spawns what has been let in, then the children that events have asked for, then theirs, and so on.
void spawn_admitted(WorldState& world);

} // namespace motes::detail
