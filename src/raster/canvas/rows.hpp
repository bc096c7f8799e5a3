// The kernels that work along rows of pixels. All colours are premultiplied.
#pragma once

#include "motes/sprite.hpp"
#include "simd/target.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace motes::detail {

/// The most pixels that are coloured before they are laid. Kernels may touch a whole vector more.
inline constexpr std::size_t stroke_length = 256;
using ColorRow = std::array<std::uint32_t, stroke_length + max_lanes>;

/// Part of a row of pixels. Where there are several, their colours follow one another in one ColorRow.
struct Stroke {
    int x = 0;
    int y = 0;
    int count = 0;   ///< At least 1.
    Vec2 texel = {}; ///< What its first pixel shows, from the frame's top left corner.
};
using Strokes = std::span<const Stroke>;

/// Four-byte pixels. Kernels may rewrite, unchanged, any in a stroke's row that are left of `right`.
struct Sheet {
    std::uint8_t* pixels = nullptr;
    std::ptrdiff_t pitch = 0;
    int right = 0;
    bool is_blue_first = false;
};

/// One frame of a sprite. Past its edge, its edge is repeated.
struct Texels {
    const Color* first = nullptr;
    int stride = 0;
    int width = 0;
    int height = 0;

    /// The sprite must have an image.
    static Texels of(const Sprite& sprite, std::size_t frame) {
        const Region& region = sprite.frames_in_image[frame];
        return {sprite.image.pixels.data() + std::ptrdiff_t{region.y} * sprite.image.width + region.x,
                sprite.image.width, region.width, region.height};
    }
};

/// A number that changes evenly from pixel to pixel.
struct Slope {
    float first = 0;
    float step = 0;
};

struct RowKernels {
    RowKernels(Target target, Blend blend, Filter filter);

    /// Reads texels, `step` apart, and multiplies them by `tint`. With the nearest filter, it also says how far each is
    /// from the frame's first, unless `places` is null.
    void (*sample)(const Texels& texels, Strokes strokes, Vec2 step, Color tint, ColorRow& to, ColorRow* places);
    /// Rounds four channels, from 0 to 255, to colours. Unless it `adds_light`, none is brighter than its alpha.
    void (*shade)(const std::array<Slope, 4>& channels, bool adds_light, std::size_t count, ColorRow& to);
    /// `to = to * by`
    void (*multiply)(ColorRow& to, const ColorRow& by, std::size_t count);
    /// `to = (upper + (lower - upper) * weight / 256) * tint`
    void (*mix)(const ColorRow& upper, const ColorRow& lower, int weight, Color tint, std::size_t count, ColorRow& to);

    /// These two blend. Strokes that are filled can be of any length.
    void (*lay)(const Sheet& sheet, Strokes strokes, const std::uint32_t* colors);
    void (*fill)(const Sheet& sheet, Strokes strokes, Color color);
};

/// Where a linear filter reads along one axis, in 256ths of a texel from the centre of the first.
inline int filtered_place(float texels, int side) {
    return static_cast<int>(std::clamp(texels * 256 - 127.5F, 0.0F, static_cast<float>(256 * (side - 1))));
}

} // namespace motes::detail
