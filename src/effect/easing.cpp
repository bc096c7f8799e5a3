#include "effect/easing.hpp"

#include "base/exact.hpp"

#include <array>

namespace motes::detail {
namespace {

constexpr std::array<std::string_view, 31> all_easings = {
    "linear",      "in_quad",     "out_quad",     "in_out_quad", "in_cubic",    "out_cubic",    "in_out_cubic",
    "in_quart",    "out_quart",   "in_out_quart", "in_quint",    "out_quint",   "in_out_quint", "in_sine",
    "out_sine",    "in_out_sine", "in_expo",      "out_expo",    "in_out_expo", "in_circ",      "out_circ",
    "in_out_circ", "in_back",     "out_back",     "in_out_back", "in_elastic",  "out_elastic",  "in_out_elastic",
    "in_bounce",   "out_bounce",  "in_out_bounce"};
static_assert(static_cast<std::size_t>(Easing::in_out_bounce) + 1 == all_easings.size());

// A ball dropped at time 0 that lands at 1/2.75, then bounces three times, each a quarter as high as the last.
double bounce(double t) {
    const double x = t * 2.75;
    if (x < 1) {
        return x * x;
    }
    const double half_width = x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
    const double top = 3 - 3 * half_width;
    return 1 - half_width * half_width + (x - top) * (x - top);
}

// The enum lists each family as in, out and in-out. The other two follow from the first by symmetry.
double ease_in(Easing family, double t) {
    switch (family) {
    case Easing::in_quad: return t * t;
    case Easing::in_cubic: return t * t * t;
    case Easing::in_quart: return t * t * t * t;
    case Easing::in_quint: return t * t * t * t * t;
    case Easing::in_sine: return 1 - sin_cos(90 * t).cos;
    case Easing::in_expo: return power_of_two(10 * t - 10);
    case Easing::in_circ: return 1 - std::sqrt(1 - t * t);
    case Easing::in_back: return t * t * (2.70158 * t - 1.70158); // Dips 10% below zero.
    case Easing::in_elastic: return power_of_two(10 * t - 10) * sin_cos(1200 * (t - 1)).cos;
    default: return 1 - bounce(1 - t);
    }
}

double ease(Easing easing, double t) {
    const int variant = (static_cast<int>(easing) - 1) % 3;
    const auto family = static_cast<Easing>(static_cast<int>(easing) - variant);
    switch (variant) {
    case 0: return ease_in(family, t);
    case 1: return 1 - ease_in(family, 1 - t);
    default: return t < 0.5 ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
    }
}

} // namespace

std::span<const std::string_view> easing_names() {
    return all_easings;
}

std::vector<CurveKey> keys_of(const Curve& curve) {
    if (!curve.keys.empty()) {
        return curve.keys;
    }
    const int segments = curve.easing == Easing::linear ? 1 : 256;
    std::vector<CurveKey> keys = {{0, 0}};
    for (int i = 1; i < segments; ++i) {
        const double time = static_cast<double>(i) / segments;
        keys.push_back({time, ease(curve.easing, time)});
    }
    keys.push_back({1, 1});
    return keys;
}

} // namespace motes::detail
