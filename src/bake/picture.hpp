// Small jobs on pictures.
#pragma once

#include "base/image.hpp"
#include "motes/bake.hpp"

namespace motes::detail::baking {

inline constexpr Color clear = {0, 0, 0, 0};

/// Where there is no partial transparency, such a pixel shows.
inline bool is_solid(Color color) {
    return color.a >= 128;
}

/// The least that holds both. An empty region holds nothing.
Region joined(Region a, Region b);
/// Around the pixels that are not wholly transparent; or empty.
Region visible_part(const Image& image);
/// Around the pixels that differ between two pictures of one size, but never empty.
Region changed_part(const Image& before, const Image& after);

} // namespace motes::detail::baking
