// Time: what happens in one tick, and which ticks a frame runs.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// These two carry out World::step and World::advance.
void step_world(WorldState& world);
void advance_world(WorldState& world, double dt);

/// Comes first in a tick, or in a step of a seek.
void prepare_tick(WorldState& world, bool is_seeking);

} // namespace motes::detail
