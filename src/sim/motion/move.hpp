// The phase of a tick that moves the particles which were already alive.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// `plan_moves`, `make_moves` and `count_deaths`, in that order, move the particles of some runs on by each run's
/// `step`. All that have been planned are made together, so that threads can share even small pools.
void plan_moves(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);
void make_moves(WorldState& world);
void count_deaths(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);

} // namespace motes::detail
