// The World's calls for colliders. Each checks what it is given, and tells the log of what it refuses.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

Collider add_collider(WorldState& world, const ColliderDef& def);
bool set_collider(WorldState& world, Collider collider, const ColliderDef& def, bool jumps);
void remove_collider(WorldState& world, Collider collider);
bool set_tile(WorldState& world, Collider grid, int column, int row, Tile tile);
Tile tile_of(const WorldState& world, Collider grid, int column, int row);

} // namespace motes::detail
