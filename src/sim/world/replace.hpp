// Hot reload: restarting the instances of one effect as another.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Carries out World::replace. The new effect must not be empty.
void replace_effect(WorldState& world, const Effect& old_effect, const Effect& new_effect);

} // namespace motes::detail
