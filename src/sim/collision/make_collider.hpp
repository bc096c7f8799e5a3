// Checks a collider as the game describes it, and converts it to pixels.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Returns nothing, and tells the world's log why, if the shape is refused.
std::optional<ColliderState> make_collider(const WorldState& world, const ColliderDef& def, Collider handle);

} // namespace motes::detail
