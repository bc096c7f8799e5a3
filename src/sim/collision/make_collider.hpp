// Checks a collider as the game describes it, and converts it to pixels.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Fills in `data` too, which must be clear. It may be null for a grid, whose tiles are then not read.
/// Returns nothing, and tells the world's log why, if the shape is refused.
std::optional<ColliderForm> make_collider(const WorldState& world, const ColliderDef& def, ShapeData* data);

} // namespace motes::detail
