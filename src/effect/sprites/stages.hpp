// Materials as frames. A sprite is painted once for each stage of its dissolving and of its colour map, and a particle
// shows the stage that it has reached. So they are written once, and look the same with shaders and without.
#pragma once

#include "effect/sprites/atlas.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

/// What an emitter does to its sprite's texels.
struct Treatment {
    /// One way in which the stages differ.
    struct Track {
        std::vector<float> values =
            {}; ///< Evenly spaced, from one end to the other. If there is one, it never changes.

        bool operator==(const Track&) const = default;
    };

    std::optional<DissolveDef> dissolve = {};
    std::optional<Ramp> colors = {};
    float ribbon_softness = 0;
    Track amounts = {};
    Track brightnesses = {};
    bool follows_life = false; ///< Both tracks run over a particle's life, so one row of stages serves them both.

    bool is_plain() const { return !dissolve && !colors && ribbon_softness == 0; }
    bool operator==(const Treatment&) const = default;
};

/// Where the stages are among a sprite's frames. Each step along one of these adds `stride` to a frame's number.
struct Stages {
    struct Axis {
        std::uint32_t count = 1;
        std::uint32_t stride = 0;
    };

    Axis patterns = {}; ///< Of holes, among which each particle picks.
    Axis amounts = {};  ///< Or the moments of a life, if the Treatment follows that.
    Axis brightnesses = {};
    bool follows_life = false;
    Vec2 amount_range = {}; ///< The values of the first stage and the last.
    Vec2 brightness_range = {};
    std::uint32_t to_edge = 0; ///< Gives the white frame of a dissolving edge, if there is one.
};

/// As many stages as a moderate amount of memory holds, for frames that have so many pixels in all.
Stages plan_stages(const Treatment& treatment, std::size_t frames, std::uint64_t pixels);

/// The frames of all those stages. Those that are given must have images, and `clips` says which belong together.
std::vector<Cutout> paint_stages(std::span<const Cutout> frames, std::span<const std::uint32_t> clips,
                                 const Treatment& treatment, const Stages& stages, Filter filter,
                                 std::span<const Color> palette, Darkroom& darkroom);

} // namespace motes::detail
