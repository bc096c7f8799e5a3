// Laying frames out on a sheet by trimming and packing them.
#pragma once

#include "bake/picture.hpp"

namespace motes::detail::baking {

/// Fills in the sheet's image and clips.
Diagnostics lay_out_atlas(std::span<const Animation> animations, const SheetDef& def, SpriteSheet& sheet);

} // namespace motes::detail::baking
