// What the tests of matter share. The floor is at y = 0, and matter has its usual spacing.
#pragma once

#include "support/support.hpp"

namespace motes::test {

inline constexpr float spacing = 4;
inline constexpr float row_height = 3.4641F; // Particles rest in triangles.
inline constexpr float area_of_each = spacing * row_height;

inline Effect matter(const std::string& settings, const std::string& keys = "gravity = { y = 500 }") {
    return emitter("name = 'matter'\nlife = 10000\nmatter = { " + settings + " }\n" + keys);
}

/// Walls with no thickness, from x = 0 to `width`.
inline Collider add_tank(World& world, float width, float height = 2000) {
    const std::array<Vec2, 4> corners = {{{0, -height}, {0, 0}, {width, 0}, {width, -height}}};
    return world.add_collider({Chain{corners}});
}

/// A block whose bottom left corner is there.
inline Instance fill(World& world, const Effect& effect, Vec2 corner, int columns, int rows, Vec2 velocity = {}) {
    const Instance instance = world.play(effect, {.keep_alive = true});
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const float x = static_cast<float>(column) + (row % 2 == 0 ? 0.25F : 0.75F);
            const Vec2 place = {corner.x + x * spacing, corner.y - spacing / 2 - static_cast<float>(row) * row_height};
            world.emit_particle(instance, "matter", {.position = place, .velocity = velocity});
        }
    }
    return instance;
}

/// Of those between two values of x, from the mean height, so that a stray drop counts for little.
inline double depth_between(const World& world, float left, float right) {
    std::vector<Particle> some = world.particles();
    std::erase_if(some, [&](const Particle& it) { return it.position.x < left || it.position.x > right; });
    return some.empty() ? 0 : -2 * spread_of(some, [](const Particle& it) { return it.position.y; }).mean;
}

inline Spread speeds_in(const World& world) {
    return spread_of(world.particles(), [](const Particle& it) { return std::abs(point(it.velocity)); });
}

inline std::vector<Vec2> places_in(const World& world) {
    std::vector<Vec2> places;
    for (const Particle& particle : world.particles()) {
        places.push_back(particle.position);
    }
    return places;
}

inline Complex mean_of(const World& world, Instance instance, Vec2 Particle::*member) {
    Complex sum = 0;
    for (const Particle& particle : world.particles()) {
        sum += particle.instance == instance ? point(particle.*member) : 0;
    }
    return sum / static_cast<double>(world.count(instance));
}

/// It is run for each of three tick rates.
class AtEachRate : public testing::TestWithParam<int> {
protected:
    World new_world() const { return World({.tick_rate = static_cast<double>(GetParam())}); }
    void wait(World& world, double seconds) const { run(world, static_cast<int>(std::lround(seconds * GetParam()))); }
};

inline auto tick_rates() {
    return testing::Values(30, 60, 144);
}

} // namespace motes::test
