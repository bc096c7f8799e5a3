#include "effect/sprites/soft_shapes.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

constexpr int side = 64;
constexpr std::uint32_t texels = side * side;
constexpr std::uint32_t variants_in_a_painting = 4;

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

double disc(double x, double y, std::uint32_t /*variant*/) {
    return smooth_step((1 - length(x, y)) * 8);
}

// These two fade all the way across, so that they stay smooth when they are only a few pixels thick.

double needle(double x, double y, std::uint32_t /*variant*/) {
    const double half_width = (1 - x * x) * (1 - 0.45 * std::abs(x));
    return smooth_step((half_width - std::abs(y)) * 1.35);
}

double comet(double x, double y, std::uint32_t /*variant*/) {
    constexpr double head = 0.62;
    const double tail = std::min((x + 1) / (head + 1), 1.0);
    const double nose = std::max(x - head, 0.0) / (1 - head);
    return tail * smooth_step((1 - length(nose, y / (0.3 + 0.7 * tail))) * 1.3);
}

double swirl(double x, double y, std::uint32_t /*variant*/) {
    const double radius = length(x, y);
    // Wound up about the centre, three straight arms become spirals.
    const SinCos wind = sin_cos(290 * std::sqrt(radius));
    const double u = (x * wind.cos - y * wind.sin) / radius;
    const double v = (x * wind.sin + y * wind.cos) / radius;
    const double arms = 0.5 + 0.5 * u * (4 * u * u - 3); // The cosine of three times the angle.
    const double streaks = noise(3.5 * u + 9, 3.5 * v + 9 + radius, 7);
    return arms * arms * (0.55 + 0.45 * streaks) * smooth_step(radius * 4) * smooth_step((1 - radius) * 2.6);
}

double cross(double x, double y, std::uint32_t /*variant*/) {
    const auto inside_bar = [](double along, double across) {
        return 0.15 - length(std::max(std::abs(along) - 0.85, 0.0), std::max(std::abs(across) - 0.2, 0.0));
    };
    return smooth_step(std::max(inside_bar(x, y), inside_bar(y, x)) * 7);
}

double shard(double x, double y, std::uint32_t /*variant*/) {
    const double half_width = std::min((1 - x) / 1.15, 0.55 + 0.55 * (x + 1));
    return smooth_step((half_width - std::abs(y)) * 5) * smooth_step((x + 1) * 7);
}

double shard_light(double x, double y, std::uint32_t /*variant*/) {
    return 0.97 + 0.05 * x - 0.22 * smooth_step(0.5 + y * 5);
}

// How high a heap of balls stands above a point. It is negative beside the heap.
double heap(double x, double y, std::uint32_t variant) {
    constexpr std::uint32_t balls = 11;
    double height = 0.68 * 0.68 - (x * x + y * y);
    for (std::uint32_t i = 0; i < balls; ++i) {
        const auto random = [key = mix(balls * variant + i + 1)](std::uint32_t n) { return uniform(key, mix(n)); };
        const double radius = 0.3 + 0.18 * random(1);
        const double out = (0.9 - radius) * (i % 3 == 0 ? 0.5 : 0.88 + 0.12 * random(2));
        const SinCos way = sin_cos(360.0 * (i + 0.6 * random(3)) / balls + 80 * variant);
        const double away = length(x - out * way.cos, y - out * way.sin);
        const double ball = (radius * radius - away * away) * 0.3 / (radius * radius) * (1.45 - out);
        const double crease = std::max(0.08 - std::abs(ball - height), 0.0);
        height = std::max(height, ball) + crease * crease / 0.32;
    }
    return height;
}

double puff(double x, double y, std::uint32_t variant) {
    const double fray = noise(7 * x + 9, 7 * y + 9, variant) - 0.5;
    return smooth_step(0.15 + heap(x, y, variant) * 3.6 + 0.25 * fray) * smooth_step((1 - length(x, y)) * 10);
}

double puff_light(double x, double y, std::uint32_t variant) {
    const double slope = heap(x + 0.03, y + 0.06, variant) - heap(x - 0.03, y - 0.06, variant);
    return 0.87 - 0.17 * y - 0.05 * x + std::clamp(0.5 * slope, -0.07, 0.07);
}

// The exceptions: these two are the same all along, so that they can be any length.

double beam(double /*x*/, double y, std::uint32_t /*variant*/) {
    return glow(0, y, 0);
}

double edge(double /*x*/, double y, std::uint32_t /*variant*/) {
    const double behind = std::min((1 - y) / 1.75, 1.0);
    return smooth_step((y + 1) * 4.5) * behind * (0.3 + 0.7 * behind * behind);
}

struct SoftShape {
    using Formula = double (*)(double x, double y, std::uint32_t variant);
    Formula opacity;
    std::uint32_t variants = 1;
    Formula light = nullptr; // Without this it is white.
};

// clang-format off
constexpr std::array<std::string_view, 13> all_shapes = {
    "glow", "disc", "ring", "spark", "cross", "swirl", "needle", "comet",
    "shard", "smoke", "puff", "beam", "edge"};
constexpr std::array<SoftShape, all_shapes.size()> shapes = {{
    {glow}, {disc}, {ring}, {spark}, {cross}, {swirl}, {needle}, {comet},
    {shard, 1, shard_light}, {smoke, 4}, {puff, 4, puff_light}, {beam}, {edge}}};
// clang-format on

std::uint8_t to_byte(double share) {
    return static_cast<std::uint8_t>(std::floor(255 * std::clamp(share, 0.0, 1.0) + 0.5));
}

// It has no destructor and takes nothing from the heap, so it can last as long as the program.
struct Painting {
    explicit Painting(const SoftShape& shape) {
        const auto coordinate = [](std::uint32_t texel) { return 2.0 * texel / (side - 1) - 1; };
        for (std::uint32_t i = 0; i < shape.variants * texels; ++i) {
            const double x = coordinate(i % side);
            const double y = coordinate(i / side % side);
            const std::uint8_t grey = to_byte(shape.light != nullptr ? shape.light(x, y, i / texels) : 1);
            pixels[i] = {grey, grey, grey, to_byte(shape.opacity(x, y, i / texels))};
        }
    }

    std::array<Color, std::size_t{variants_in_a_painting} * texels> pixels;
};

// Painting a shape takes far longer than the rest of a load, so each is a constant that is worked out when first
// needed.
template <std::size_t which = 0>
const Painting& painting_of(std::size_t wanted) {
    static_assert(shapes[which].variants <= variants_in_a_painting);
    if constexpr (which + 1 < shapes.size()) {
        if (wanted != which) {
            return painting_of<which + 1>(wanted);
        }
    }
    static const Painting painting(shapes[which]);
    return painting;
}

} // namespace

std::span<const std::string_view> soft_shape_names() {
    return all_shapes;
}

std::vector<Image> make_soft_shape(std::string_view name) {
    const auto which =
        static_cast<std::size_t>(std::find(all_shapes.begin(), all_shapes.end(), name) - all_shapes.begin());
    std::vector<Image> images;
    for (std::uint32_t variant = 0; which < all_shapes.size() && variant < shapes[which].variants; ++variant) {
        const Color* const first = &painting_of(which).pixels[std::size_t{variant} * texels];
        images.push_back({side, side, {first, first + texels}});
    }
    return images;
}

} // namespace motes::detail
