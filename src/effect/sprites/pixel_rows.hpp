// Sprites that are written as rows of text.
#pragma once

#include "motes/effect_def.hpp"
#include "motes/result.hpp"

namespace motes::detail {

struct PixelRows {
    Image image;                        ///< The frames, side by side.
    std::vector<std::uint16_t> indices; ///< As Sprite::palette_indices.
    std::vector<Region> frames;
};

/// `def.pixels` must not be empty. An error's key is that of its row, such as `pixels[2]`.
Result<PixelRows> read_pixel_rows(const SpriteDef& def, const std::vector<Color>& effect_palette);

} // namespace motes::detail
