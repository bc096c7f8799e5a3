#include "sim/world/axes.hpp"

namespace motes {

// Subtracting from 0, unlike negating, never gives -0.

Vec2 Axes::to_pixels(Vec2 vector) const {
    return {vector.x * pixels_per_unit, (y_up ? 0 - vector.y : vector.y) * pixels_per_unit};
}

Vec2 Axes::from_pixels(Vec2 vector) const {
    return {vector.x / pixels_per_unit, (y_up ? 0 - vector.y : vector.y) / pixels_per_unit};
}

namespace detail {

ParticleDef to_pixels(const Axes& axes, ParticleDef particle) {
    for (std::optional<Vec2>* vector : {&particle.position, &particle.velocity}) {
        if (*vector) {
            **vector = axes.to_pixels(**vector);
        }
    }
    if (particle.size) {
        *particle.size *= axes.pixels_per_unit;
    }
    if (particle.rotation) {
        particle.rotation = other_angle(axes, *particle.rotation);
    }
    return particle;
}

View to_pixels(const Axes& axes, View view) {
    view.center = axes.to_pixels(view.center);
    view.rotation = other_angle(axes, view.rotation);
    // The game floors its camera along its own y. Flooring along ours would slip a pixel against its map.
    if (axes.y_up && view.snap) {
        view.center.y = std::ceil(view.center.y);
    }
    return view;
}

Particle from_pixels(const Axes& axes, Particle particle) {
    particle.position = axes.from_pixels(particle.position);
    particle.velocity = axes.from_pixels(particle.velocity);
    particle.width /= axes.pixels_per_unit;
    particle.height /= axes.pixels_per_unit;
    particle.rotation = other_angle(axes, particle.rotation);
    return particle;
}

Bounds from_pixels(const Axes& axes, const Bounds& bounds) {
    Bounds converted = {axes.from_pixels(bounds.min), axes.from_pixels(bounds.max)};
    if (axes.y_up) {
        std::swap(converted.min.y, converted.max.y);
    }
    return converted;
}

} // namespace detail
} // namespace motes
