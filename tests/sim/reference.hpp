// A plain reference for the engine: one particle at a time, in double precision, with the C library's maths and no
// ticks. It shares no code with src/. Birth times come from summing the rate, and motion from Runge-Kutta steps.
#pragma once

#include <motes/effect_def.hpp>

#include <array>
#include <complex>
#include <cstdint>

namespace motes::reference {

using Point = std::complex<double>;

/// An instance in world space that moves in a straight line.
struct Source {
    std::uint64_t seed = 0;
    Point start = {};
    Point velocity = {};
    double rotation = 0;
    double scale = 1;
    bool flip_x = false;
};

struct Particle {
    std::uint32_t id = 0;
    Point position, velocity;
    double age = 0, life = 0, size = 0, rotation = 0;
    std::array<double, 4> color = {};
};

/// The particles of the effect's first emitter that are alive at `time`. Covers all but jitter, wrap, local space,
/// custom motion and easings.
std::vector<Particle> simulate(const EffectDef& effect, const Source& source, double time);

} // namespace motes::reference
