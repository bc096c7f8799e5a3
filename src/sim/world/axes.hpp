// Between the game's axes and the simulation's, which are pixels with y down. Each value is converted once, in the call
// that takes or gives it.
#pragma once

#include "sim/world/instance.hpp"

namespace motes::detail {

/// An angle in one set of axes as it is in the other, either way.
inline float other_angle(const Axes& axes, float degrees) {
    return axes.y_up ? 0 - degrees : degrees;
}

/// Likewise a direction, whose length stays.
inline Vec2 other_direction(const Axes& axes, Vec2 direction) {
    return {direction.x + 0, axes.y_up ? 0 - direction.y : direction.y + 0};
}

ParticleDef to_pixels(const Axes& axes, ParticleDef particle);
View to_pixels(const Axes& axes, View view);
Particle from_pixels(const Axes& axes, Particle particle);
Bounds from_pixels(const Axes& axes, const Bounds& bounds);

} // namespace motes::detail
