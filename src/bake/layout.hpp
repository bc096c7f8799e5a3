// What the two layouts of a sheet share.
#pragma once

#include "bake/picture.hpp"

namespace motes::detail::baking {

/// Without its frames.
SheetClip clip_of(const Animation& animation);

/// Gives the sheet a blank image of that size, or of the one that `def` insists on.
void make_image(SpriteSheet& sheet, int width, int height, const SheetDef& def);

/// `need` says what the frames would take.
Diagnostics too_large(const std::string& need, const SheetDef& def);

} // namespace motes::detail::baking
