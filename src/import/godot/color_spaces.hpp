// The spaces in which Godot can blend a gradient.
#pragma once

#include "import/common/curve_fitting.hpp"

namespace motes::importing {

enum class ColorSpace : std::uint8_t { srgb, linear, oklab };

/// Both leave alpha as it is.
Rgba from_srgb(Rgba color, ColorSpace space);
Rgba to_srgb(Rgba color, ColorSpace space);

} // namespace motes::importing
