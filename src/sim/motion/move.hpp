// The phase of a tick that moves the particles which were already alive.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// `plan_moves` and then `make_moves` take the particles of some runs through each run's latest step. All that have
/// been planned are made together, so that threads can share even small pools. The range is all the runs, or one.
/// A seek can ask for several `steps` of one tick each, of which the run's latest is the last.
void plan_moves(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range, std::uint32_t steps = 1);
void make_moves(WorldState& world);

} // namespace motes::detail
