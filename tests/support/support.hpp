// What the tests share.
#pragma once

#include <motes/motes.hpp>

#include <gtest/gtest.h>

#include <complex>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>

namespace motes {

inline void PrintTo(const Color& color, std::ostream* out) { // NOLINT(readability-identifier-naming)
    *out << "rgba(" << int{color.r} << ", " << int{color.g} << ", " << int{color.b} << ", " << int{color.a} << ")";
}

namespace test {

inline constexpr Color black = {0, 0, 0};
inline constexpr Color white = {};
inline constexpr Color red = {255, 0, 0};

/// From the text of a whole file. Aborts with the diagnostics if it is bad.
Effect effect_from(const std::string& text, const Resources& resources = {});
/// From the keys of one emitter, and what goes before it.
Effect emitter(const std::string& keys, const std::string& preamble = "", const Resources& resources = {});
/// Likewise, with one particle that is born at once and lives 10 s unless the keys say otherwise.
Effect single(const std::string& keys, const std::string& preamble = "", const Resources& resources = {});

/// Whether all that must hold of the world's insides does. It reads every particle.
testing::AssertionResult is_sound(const World& world);

/// Runs so many ticks, and then expects the world to be sound.
void run(World& world, int ticks);
/// A new world, one tick after the effect was played.
World with(const Effect& effect, const PlayOptions& options = {});
DrawList list_of(const World& world, const View& view);
/// The particles after so many ticks of a new world.
std::vector<Particle> after(const Effect& effect, int ticks, const PlayOptions& options = {}, const WorldDef& def = {});

/// Of all that is drawn within 500 px of the origin, between the last two ticks.
std::uint64_t hash_of_marks(const World& world);

/// The view on a black RGBA Canvas.
Image picture(const World& world, const View& view, Color background = black, const Selection& selection = {});

using Pixels = std::set<std::pair<int, int>>;
/// Those that are not black, as (x, y) from the centre.
Pixels lit(const Image& image);
Color pixel_at(const Image& image, int x, int y);

/// Positions and velocities as complex numbers, for closed forms.
using Complex = std::complex<double>;
inline Complex point(Vec2 vector) {
    return {vector.x, vector.y};
}
inline Complex polar(double length, double degrees) {
    return length * std::polar(1.0, degrees * std::numbers::pi / 180);
}
testing::AssertionResult is_near(Vec2 actual, Complex expected, double tolerance);

/// Those of one emitter.
std::vector<Particle> of(const std::string& emitter, std::vector<Particle> particles);
/// Runs so many ticks, and keeps their events.
std::vector<Event> events_of(World& world, int ticks);

struct Spread {
    double mean = 0, deviation = 0, low = 0, high = 0;
};
Spread spread_of(const std::vector<Particle>& particles, const std::function<double(const Particle&)>& measure);

} // namespace test
} // namespace motes
