#include "effect/sprites/soft_shapes.hpp"

#include "base/exact.hpp"
#include "base/hash.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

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
    const double left_edge = std::floor(x);
    const double top_edge = std::floor(y);
    const auto column = static_cast<std::uint32_t>(static_cast<int>(left_edge));
    const auto row = static_cast<std::uint32_t>(static_cast<int>(top_edge));
    const auto blend = [](double a, double b, double at) { return a + (b - a) * smooth_step(at); };
    const auto along = [&, left = mix(seed + column), right = mix(seed + column + 1)](std::uint32_t level) {
        return blend(uniform(mix(left + level), seed), uniform(mix(right + level), seed), x - left_edge);
    };
    return blend(along(row), along(row + 1), y - top_edge);
}

// What makes one painting of a shape differ from its others.
struct Variant {
    struct Ball {
        double x, y, squared_radius, steepness;
    };

    explicit Variant(std::uint32_t which) : number(which) {
        for (std::uint32_t i = 0; i < turns.size(); ++i) {
            turns[i] = sin_cos(23 + 37 * i + 50 * number);
        }
        constexpr std::uint32_t count = std::tuple_size_v<decltype(balls)>;
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto random = [key = mix(count * number + i + 1)](std::uint32_t n) { return uniform(key, mix(n)); };
            const double radius = 0.3 + 0.18 * random(1);
            const double out = (0.9 - radius) * (i % 3 == 0 ? 0.5 : 0.88 + 0.12 * random(2));
            const SinCos way = sin_cos(360.0 * (i + 0.6 * random(3)) / count + 80 * number);
            balls[i] = {out * way.cos, out * way.sin, radius * radius, 0.3 / (radius * radius) * (1.45 - out)};
        }
    }

    std::uint32_t number;
    std::array<SinCos, 4> turns; // Each octave of noise is turned its own way, so that their grids do not show.
    std::array<Ball, 11> balls;
};

// Each shape gives the opacity at a point. x and y are -1 and 1 at the outermost texels, where all are transparent so
// that no edge shows.

double glow(double x, double y, const Variant& /*variant*/) {
    return bell(length(x, y), 0.36) * smooth_step((1 - length(x, y)) * 2);
}

double smoke(double x, double y, const Variant& variant) {
    if (length(x, y) >= 1) {
        return 0;
    }
    const std::uint32_t seed = mix(variant.number + 1);
    const auto octave = [&](double frequency, std::uint32_t number) {
        const SinCos turn = variant.turns[number];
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

double spark(double x, double y, const Variant& variant) {
    const auto ray = [](double along, double across) {
        const double left = std::max(1 - std::abs(along), 0.0);
        return left * bell(across, 0.02 + 0.06 * left * left);
    };
    const double core = bell(length(x, y), 0.13) + 0.25 * glow(x, y, variant);
    return 1 - (1 - std::min(core, 1.0)) * (1 - ray(x, y)) * (1 - ray(y, x));
}

double ring(double x, double y, const Variant& /*variant*/) {
    const double outside = length(x, y) - 0.84;
    return bell(outside, outside > 0 ? 0.05 : 0.09) * smooth_step((1 - length(x, y)) * 16);
}

double disc(double x, double y, const Variant& /*variant*/) {
    return smooth_step((1 - length(x, y)) * 8);
}

// These two fade all the way across, so that they stay smooth when they are only a few pixels thick.

double needle(double x, double y, const Variant& /*variant*/) {
    const double half_width = (1 - x * x) * (1 - 0.45 * std::abs(x));
    return smooth_step((half_width - std::abs(y)) * 1.35);
}

double comet(double x, double y, const Variant& /*variant*/) {
    constexpr double head = 0.62;
    const double tail = std::min((x + 1) / (head + 1), 1.0);
    const double nose = std::max(x - head, 0.0) / (1 - head);
    return tail * smooth_step((1 - length(nose, y / (0.3 + 0.7 * tail))) * 1.3);
}

double swirl(double x, double y, const Variant& /*variant*/) {
    const double radius = length(x, y);
    // Wound up about the centre, three straight arms become spirals.
    const SinCos wind = sin_cos(290 * std::sqrt(radius));
    const double u = (x * wind.cos - y * wind.sin) / radius;
    const double v = (x * wind.sin + y * wind.cos) / radius;
    const double arms = 0.5 + 0.5 * u * (4 * u * u - 3); // The cosine of three times the angle.
    const double streaks = noise(3.5 * u + 9, 3.5 * v + 9 + radius, 7);
    return arms * arms * (0.55 + 0.45 * streaks) * smooth_step(radius * 4) * smooth_step((1 - radius) * 2.6);
}

double cross(double x, double y, const Variant& /*variant*/) {
    const auto inside_bar = [](double along, double across) {
        return 0.15 - length(std::max(std::abs(along) - 0.85, 0.0), std::max(std::abs(across) - 0.2, 0.0));
    };
    return smooth_step(std::max(inside_bar(x, y), inside_bar(y, x)) * 7);
}

double shard(double x, double y, const Variant& /*variant*/) {
    const double half_width = std::min((1 - x) / 1.15, 0.55 + 0.55 * (x + 1));
    return smooth_step((half_width - std::abs(y)) * 5) * smooth_step((x + 1) * 7);
}

double shard_light(double x, double y, const Variant& /*variant*/) {
    return 0.97 + 0.05 * x - 0.22 * smooth_step(0.5 + y * 5);
}

// How high a heap of balls stands above a point. It is negative beside the heap.
double heap(double x, double y, const Variant& variant) {
    double height = 0.68 * 0.68 - (x * x + y * y);
    for (const Variant::Ball& it : variant.balls) {
        const double ball = (it.squared_radius - (x - it.x) * (x - it.x) - (y - it.y) * (y - it.y)) * it.steepness;
        const double crease = std::max(0.08 - std::abs(ball - height), 0.0);
        height = std::max(height, ball) + crease * crease * (1 / 0.32);
    }
    return height;
}

double puff(double x, double y, const Variant& variant) {
    const double fray = noise(7 * x + 9, 7 * y + 9, variant.number) - 0.5;
    return smooth_step(0.15 + heap(x, y, variant) * 3.6 + 0.25 * fray) * smooth_step((1 - length(x, y)) * 10);
}

double puff_light(double x, double y, const Variant& variant) {
    const double slope = heap(x + 0.03, y + 0.06, variant) - heap(x - 0.03, y - 0.06, variant);
    return 0.87 - 0.17 * y - 0.05 * x + std::clamp(0.5 * slope, -0.07, 0.07);
}

// The exceptions: these two are the same all along, so that they can be any length.

double beam(double /*x*/, double y, const Variant& variant) {
    return glow(0, y, variant);
}

double edge(double /*x*/, double y, const Variant& /*variant*/) {
    const double behind = std::min((1 - y) / 1.75, 1.0);
    return smooth_step((y + 1) * 4.5) * behind * (0.3 + 0.7 * behind * behind);
}

// How a shape's texels repeat, which spares working most of them out.
enum class Symmetry : std::uint8_t { none, top_and_bottom, quarters, rows };

struct SoftShape {
    using Formula = double (*)(double x, double y, const Variant& variant);
    Formula opacity;
    Symmetry symmetry = Symmetry::none;
    int enlarged_side = 256; // Those that have no sharp edge need fewer texels.
    std::uint32_t variants = 1;
    Formula light = nullptr; // Without this it is white.
};

// clang-format off
constexpr std::array<std::string_view, 13> all_shapes = {
    "glow", "disc", "ring", "spark", "cross", "swirl", "needle", "comet",
    "shard", "smoke", "puff", "beam", "edge"};
constexpr std::array<SoftShape, all_shapes.size()> shapes = {{
    {glow, Symmetry::quarters, 128}, {disc, Symmetry::quarters}, {ring, Symmetry::quarters},
    {spark, Symmetry::quarters}, {cross, Symmetry::quarters}, {swirl, Symmetry::none, 128},
    {needle, Symmetry::quarters, 128}, {comet, Symmetry::top_and_bottom, 128},
    {shard, Symmetry::none, 256, 1, shard_light}, {smoke, Symmetry::none, 128, 4},
    {puff, Symmetry::none, 128, 4, puff_light}, {beam, Symmetry::rows, 128}, {edge, Symmetry::rows, 128}}};
// clang-format on

std::uint8_t to_byte(double share) {
    return static_cast<std::uint8_t>(static_cast<int>(510 * std::clamp(share, 0.0, 1.0) + 1) / 2);
}

// The shape that a painting is of, and which of its variants it is.
std::pair<const SoftShape&, std::uint32_t> subject_of(std::size_t painting) {
    const SoftShape* shape = shapes.data();
    for (; painting >= shape->variants; ++shape) {
        painting -= shape->variants;
    }
    return {*shape, static_cast<std::uint32_t>(painting)};
}

} // namespace

std::span<const std::string_view> soft_shape_names() {
    return all_shapes;
}

Paintings paintings_of(std::string_view name) {
    std::size_t first = 0;
    for (std::size_t i = 0; i < shapes.size(); first += shapes[i++].variants) {
        if (all_shapes[i] == name) {
            return {first, shapes[i].variants};
        }
    }
    return {first, 0};
}

int enlarged_side_of(std::size_t painting) {
    return subject_of(painting).first.enlarged_side;
}

Image paint_soft_shape(std::size_t painting, int side) {
    const auto [shape, number] = subject_of(painting);
    const Variant variant(number);
    // At any size it lies as it does at its own, whose outermost texels are at -1 and 1.
    const auto coordinate = [&](int texel) {
        return std::clamp((2 * (texel + 0.5) * soft_shape_side / side - 1) / (soft_shape_side - 1) - 1, -1.0, 1.0);
    };
    const bool mirrors_rows = shape.symmetry == Symmetry::top_and_bottom || shape.symmetry == Symmetry::quarters;
    Image image = {side, side};
    image.pixels.reserve(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const int like_row = mirrors_rows ? std::min(row, side - 1 - row) : row;
            const int like_column = shape.symmetry == Symmetry::quarters ? std::min(column, side - 1 - column)
                                    : shape.symmetry == Symmetry::rows   ? 0
                                                                         : column;
            if (like_row != row || like_column != column) {
                image.pixels.push_back(image.pixels.begin()[std::ptrdiff_t{like_row} * side + like_column]);
                continue;
            }
            const double x = coordinate(column);
            const double y = coordinate(row);
            const std::uint8_t alpha = to_byte(shape.opacity(x, y, variant));
            const std::uint8_t grey = shape.light != nullptr && alpha > 0 ? to_byte(shape.light(x, y, variant)) : 255;
            image.pixels.push_back(premultiply({grey, grey, grey, alpha}));
        }
    }
    return image;
}

} // namespace motes::detail
