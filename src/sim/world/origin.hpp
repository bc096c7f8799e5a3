// Moving the origin of a World, which keeps the floats near the player small and so precise.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Takes `by`, in pixels, from the position of every instance, particle and collider.
void shift_world(WorldState& world, Vec2 by);

} // namespace motes::detail
