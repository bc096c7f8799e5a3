// The sprites that need no file. They are white or grey, so a particle's colour gives them theirs.
#pragma once

#include "motes/types.hpp"

#include <span>
#include <string_view>

namespace motes::detail {

/// Their size in an effect that gives them none.
inline constexpr int soft_shape_side = 64;

std::span<const std::string_view> soft_shape_names();

/// A shape has a painting for each of its variants, and all paintings are numbered in one row.
struct Paintings {
    std::size_t first;
    std::size_t count;
};

/// For a name that is no shape's there are none, and `first` is how many there are in all.
Paintings paintings_of(std::string_view name);

/// Enough texels for a painting to stay smooth at 500 pixels.
int enlarged_side_of(std::size_t painting);

/// Premultiplied.
Image paint_soft_shape(std::size_t painting, int side);

} // namespace motes::detail
