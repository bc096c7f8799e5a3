// The sprite sheets of PixiJS, as TexturePacker writes them.
#pragma once

#include "import/common/settings.hpp"
#include "motes/types.hpp"

namespace motes::importing {

bool is_sprite_sheet(const Entry& root);

/// The frame that has this name, with or without its folder and extension; or null.
const Entry* find_frame(const Entry& sheet, const std::string& name);

/// A frame as it was before it was trimmed, turned and packed into `packed`.
Image unpack_frame(const Settings& frame, const Image& packed);

/// A copy of `part`, which is clear where it lies outside the image.
Image crop(const Image& image, Region part, Place place);

Image turned_anticlockwise(const Image& image);

/// Refuses a number of pixels that no image has.
int pixel_count(double number, Place place);

} // namespace motes::importing
