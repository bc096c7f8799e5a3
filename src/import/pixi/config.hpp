// What a PixiJS config says, whichever of its two forms it is written in.
#pragma once

#include "import/common/job.hpp"

namespace motes::importing {

struct PixiWave {
    double start = 0;
    double spacing = 0;
    double distance = 0;
};

/// One frame, or a flipbook.
struct PixiClip {
    std::vector<Picture> frames = {};
    double rate = 0; ///< Negative for once in a life.
    bool loops = false;
};

struct PixiConfig {
    Signal alpha = flat(1);
    Signal scale = flat(1);
    Span scale_factor = 1;
    ColorSignal color = through({0}, {{1, 1, 1, 1}});
    Blend blend = Blend::normal;
    std::vector<PixiClip> clips = {};
    bool in_turn = false;

    Span rotation = {}; ///< At birth. It is also the launch's direction.
    Span spin = {};
    double spin_acceleration = 0;
    std::optional<double> fixed_rotation = {};

    Signal speed = flat(0);
    Span speed_factor = 1;
    VectorValue acceleration = {};
    double max_speed = 0;
    bool faces_velocity = false;
    const Entry* path = nullptr;

    Vec2 offset = {};
    ShapeDef shape = {};
    bool launches_outward = false;
    std::optional<PixiWave> wave = {};
};

PixiConfig read_pixi_config(const Settings& root, Job& job);

} // namespace motes::importing
