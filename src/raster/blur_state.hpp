// The inside of a Blur.
#pragma once

#include "raster/haze.hpp"
#include "raster/ink.hpp"

namespace motes::detail {

/// A history of steps. `latest` is made from `past`, and can be made again.
struct HazeTrack {
    Haze past;
    Haze latest;
};

struct BlurState {
    BlurDef def;
    std::vector<Color> palette;
    std::array<Dab, 256> ramp = {}; ///< For each heat.
    std::int64_t memory = 0;        ///< The steps that it takes for anything to fade away.
    Fade fade = {};

    std::optional<std::int64_t> step = {}; ///< The latest, counted from the start of time.
    float zoom = 1;
    std::array<HazeTrack, 2> tracks = {};
    Array<Level> spare = Array<Level>();
    Surface particles = {.is_watched = true};
    Array<std::uint8_t> particle_pixels = Array<std::uint8_t>();

    Image picture = {};
    Array<std::uint8_t> heat = Array<std::uint8_t>(); ///< For each of its pixels, if there is a ramp.
    Cells shown = {};                                 ///< The part of it that is not clear.
    std::array<std::int64_t, 2> shift = {};           ///< Its world_shift.
};

std::optional<Diagnostic> fault_in(const BlurDef& def, std::span<const Color> palette);

/// `heat` is from 0 to 1. The ramp must have no fault.
Dab color_at(const Ramp& ramp, std::span<const Color> palette, double heat);

} // namespace motes::detail
