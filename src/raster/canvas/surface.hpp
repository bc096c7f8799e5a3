// Pixels that are being drawn on: all of a Canvas, or one band of it.
#pragma once

#include "base/color.hpp"
#include "base/pixel_shapes.hpp"
#include "motes/canvas.hpp"
#include "raster/canvas/palette.hpp"
#include "simd/target.hpp"

namespace motes::detail {

/// A pixel of an indexed Canvas, while colours are being mixed on it.
struct MixedPixel {
    Color color; ///< Premultiplied.
    bool is_mixed;
    std::uint8_t rank; ///< In the dither pattern of what was last mixed in.
};

/// It owns nothing. Copies whose clips do not meet can be drawn on by different threads.
struct Surface {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgba8;
    bool dither = true;
    std::uint8_t* pixels = nullptr;
    std::ptrdiff_t pitch = 0;
    Cells clip = {};
    Target target = Target::baseline;
    const PaletteMatcher* palette = nullptr;
    MixedPixel* mixed = nullptr; ///< One for each pixel, or null until they are needed. None is mixed between draws.

    /// Added to a pixel's place, gives its place in the dither pattern.
    std::array<std::int64_t, 2> pattern_shift = {};
    Cells blended = {}; ///< Holds all that has been mixed.

    std::uint8_t* row(std::int64_t y) const { return pixels + y * pitch; }
    std::uint8_t* pixel(std::int64_t x, std::int64_t y) const { return row(y) + x * pixel_bytes(); }
    bool is_indexed() const { return format == PixelFormat::indexed8; }
    bool is_16_bit() const { return format == PixelFormat::rgb565 || format == PixelFormat::bgr565; }
    int pixel_bytes() const { return is_indexed() ? 1 : is_16_bit() ? 2 : 4; }
    /// Whether blue is in a pixel's lowest bits.
    bool is_blue_first() const { return format == PixelFormat::bgra8 || format == PixelFormat::rgb565; }
    /// Between a colour and its channels in the order of a pixel's, either way.
    Color reordered(Color color) const { return is_blue_first() ? swap_red_and_blue(color) : color; }
};

/// What goes from a list's target pixels to the world's, at the list's zoom, if `camera` is at its origin.
std::array<std::int64_t, 2> world_shift(const DrawList& list, Vec2 camera);

} // namespace motes::detail
