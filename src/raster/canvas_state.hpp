// The inside of a Canvas.
#pragma once

#include "base/memory.hpp"
#include "base/pixel_shapes.hpp"
#include "motes/canvas.hpp"
#include "raster/palette.hpp"

namespace motes::detail {

/// A pixel of an indexed Canvas, while colours are being mixed on it.
struct MixedPixel {
    Color color; ///< Premultiplied.
    bool is_mixed;
    std::uint8_t rank; ///< In the dither pattern of what was last mixed in.
};

struct CanvasState {
    int width = 0;
    int height = 0;
    PixelFormat format = PixelFormat::rgba8;
    PaletteMatcher palette = PaletteMatcher({});
    bool dither = true;
    std::uint8_t* pixels = nullptr;
    std::ptrdiff_t pitch = 0;
    Cells clip = {};
    Array<std::uint8_t> own_pixels = Array<std::uint8_t>();

    /// Added to a pixel's place, gives its place in the dither pattern.
    std::array<std::int64_t, 2> pattern_shift = {};
    Array<MixedPixel> mixed = Array<MixedPixel>(); ///< Empty until it is needed. None is mixed between draws.
    Cells blended = {};                            ///< Holds all that has been mixed, or drawn if `is_watched`.
    bool is_watched = false;

    std::uint8_t* row(std::int64_t y) const { return pixels + y * pitch; }
};

/// What goes from a list's target pixels to the world's, at the list's zoom, if `camera` is at its origin.
std::array<std::int64_t, 2> world_shift(const DrawList& list, Vec2 camera);

/// Draws one batch inside the Canvas's clip rectangle. On an indexed Canvas, `settle_mixtures` must follow.
void draw_batch(CanvasState& canvas, const Batch& batch, Vec2 origin, float zoom);

/// Turns what has been mixed in true colour into palette entries.
void settle_mixtures(CanvasState& canvas);

} // namespace motes::detail
