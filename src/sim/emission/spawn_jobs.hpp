// Finding slots for the births that have been let in, and sharing them out among threads.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Spawns the requests of `world.spawn_jobs`, and collects the events of the newborns. It leaves no jobs, but the
/// requests stay. No two jobs may be for one pool.
void run_spawn_jobs(WorldState& world);

/// Starts to bring the routines that a job runs into cache.
void prefetch_spawning(const Emitter& emitter);

} // namespace motes::detail
