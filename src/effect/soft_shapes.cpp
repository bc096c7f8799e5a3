#include "effect/soft_shapes.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr int side = 64;

double smooth_step(double x) {
    x = std::clamp(x, 0.0, 1.0);
    return x * x * (3 - 2 * x);
}

// 1 at 0, and a half at `half_width`.
double bell(double distance, double half_width) {
    return power_of_two(-std::min(distance * distance / (half_width * half_width), 60.0));
}

double length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

// From 0 to 1, with a bump for each unit.
double noise(double x, double y, std::uint32_t seed) {
    const auto corner = [&](int right, int down) {
        const auto column = static_cast<std::uint32_t>(static_cast<int>(std::floor(x)) + right);
        const auto row = static_cast<std::uint32_t>(static_cast<int>(std::floor(y)) + down);
        return uniform(mix(mix(seed + column) + row), seed);
    };
    const auto blend = [](double a, double b, double at) { return a + (b - a) * smooth_step(at - std::floor(at)); };
    return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y);
}

// Each shape gives the opacity at a point. x and y are -1 and 1 at the outermost texels, where all are transparent so
// that no edge shows.

double glow(double x, double y, std::uint32_t /*variant*/) {
    return bell(length(x, y), 0.36) * smooth_step((1 - length(x, y)) * 2);
}

double smoke(double x, double y, std::uint32_t variant) {
    const std::uint32_t seed = mix(variant + 1);
    // Each octave is turned its own way, so that their grids do not show.
    const auto octave = [&](double frequency, std::uint32_t number) {
        const SinCos turn = sin_cos(23 + 37 * number + 50 * variant);
        return noise(frequency * (x * turn.cos - y * turn.sin) + 9.3, frequency * (x * turn.sin + y * turn.cos) + 4.6,
                     seed + 99 * number);
    };
    // Folded about its middle, noise has round lumps with creases between them.
    const auto billow = [](double level) { return std::sqrt(0.02 + (2 * level - 1) * (2 * level - 1)); };
    const double lumps =
        0.5 * octave(2.1, 0) + 0.34 * billow(octave(2.9, 1)) + 0.1 * octave(6.1, 2) + 0.07 * octave(11, 3);
    const double inside = 1 - length(x, y);
    return smooth_step(inside * 1.9 + (lumps - 0.66) * 1.3) * std::min(0.4 + 0.85 * lumps, 1.0) *
           smooth_step(inside * 6);
}

double spark(double x, double y, std::uint32_t /*variant*/) {
    const auto ray = [](double along, double across) {
        const double left = std::max(1 - std::abs(along), 0.0);
        return left * bell(across, 0.02 + 0.06 * left * left);
    };
    const double core = bell(length(x, y), 0.13) + 0.25 * glow(x, y, 0);
    return 1 - (1 - std::min(core, 1.0)) * (1 - ray(x, y)) * (1 - ray(y, x));
}

double ring(double x, double y, std::uint32_t /*variant*/) {
    const double outside = length(x, y) - 0.84;
    return bell(outside, outside > 0 ? 0.05 : 0.09) * smooth_step((1 - length(x, y)) * 16);
}

// The one exception: it is the same all along, so that it can be any length.
double beam(double /*x*/, double y, std::uint32_t /*variant*/) {
    return glow(0, y, 0);
}

struct SoftShape {
    double (*opacity)(double x, double y, std::uint32_t variant);
    std::uint32_t variants = 1;
};

constexpr std::array<std::string_view, 5> names = {"glow", "smoke", "spark", "ring", "beam"};
constexpr std::array<SoftShape, names.size()> shapes = {{{glow}, {smoke, 4}, {spark}, {ring}, {beam}}};

} // namespace

std::span<const std::string_view> soft_shape_names() {
    return names;
}

std::vector<Image> make_soft_shape(std::string_view name) {
    const auto which = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    std::vector<Image> images;
    for (std::uint32_t variant = 0; which < names.size() && variant < shapes[which].variants; ++variant) {
        Image& image = images.emplace_back(Image{side, side});
        const auto coordinate = [](int texel) { return 2.0 * texel / (side - 1) - 1; };
        for (int i = 0; i < side * side; ++i) {
            const double opacity = shapes[which].opacity(coordinate(i % side), coordinate(i / side), variant);
            image.pixels.push_back({.a = static_cast<std::uint8_t>(std::floor(255 * opacity + 0.5))});
        }
    }
    return images;
}

} // namespace motes::detail
