// What is solid of a TileMapLayer.
#pragma once

#include "godot/collision/outline.hpp"

namespace motes::godot {

/// `map_data` is the layer's `tile_map_data`.
Outline outline_of_tiles(Object layer, std::span<const char> map_data);

} // namespace motes::godot
