// The inside of a Blur.
#pragma once

#include "raster/canvas/blender.hpp"
#include "raster/post/blur_buffer.hpp"
#include "raster/post/blur_sprites.hpp"

namespace motes::detail {

/// A history of steps. `latest` is made from `past`, and can be made again.
struct BlurTrack {
    BlurBuffer past;
    BlurBuffer latest;
};

struct BlurState {
    BlurDef def;
    std::vector<Color> palette;
    std::array<SourceColor, 256> ramp = {}; ///< For each heat.
    std::int64_t memory = 0;                ///< The steps that it takes for anything to fade away.
    Fade fade = {};

    std::optional<std::int64_t> step = {}; ///< The latest, counted from the start of time.
    double time = 0;                       ///< Of the latest update.
    float zoom = 1;
    std::array<BlurTrack, 2> tracks = {};
    Array<Level> spare = Array<Level>();
    Surface particles = {.is_watched = true};
    Array<std::uint8_t> particle_pixels = Array<std::uint8_t>();

    Image picture = {};
    Array<std::uint8_t> heat = Array<std::uint8_t>(); ///< For each of its pixels, if there is a ramp.
    Cells shown = {};                                 ///< The part of it that is not clear.
    std::array<std::int64_t, 2> shift = {};           ///< Its world_shift.

    BlurSprites sprites = {};
    OnceLog once = {};
};

} // namespace motes::detail
