#include "compile/formula_range.hpp"

#include <cmath>

namespace motes::detail {
namespace {

constexpr double vast = limits::formula_result;
constexpr Interval anything = {-vast, vast};

Interval widest_range(FormulaInput input) {
    switch (input) {
    case FormulaInput::t:
    case FormulaInput::alpha: return {0, 1};
    case FormulaInput::count: return {1, vast};
    case FormulaInput::x:
    case FormulaInput::y:
    case FormulaInput::vx:
    case FormulaInput::vy:
    case FormulaInput::time:
    case FormulaInput::rotation: return anything;
    default: return {0, vast};
    }
}

Interval sum_of(Interval a, Interval b) {
    return {a.low + b.low, a.high + b.high};
}

Interval difference_of(Interval a, Interval b) {
    return {a.low - b.high, a.high - b.low};
}

Interval product_of(Interval a, Interval b) {
    const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}

// It is linear in the share, so its extremes come at the ends of that.
Interval lerp_of(Interval from, Interval to, Interval share) {
    const auto at = [&](double end) {
        return sum_of(product_of(from, {1 - end, 1 - end}), product_of(to, {end, end}));
    };
    return at(share.low).joined(at(share.high));
}

Interval size_of(Interval a) {
    return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)};
}

// For an operation whose extremes come at the ends of its operands' ranges.
Interval at_corners(Op op, Interval a, Interval b = {}) {
    const auto at = [&](double x, double y) { return evaluate_call(op, std::array{x, y}); };
    const auto [low, high] = std::minmax({at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)});
    return {low, high};
}

// Particles work in floats, and a jump can make much of a small difference.
Interval padded(Interval a) {
    const auto margin = [](double end) { return end == std::floor(end) ? 0 : std::abs(end) * 1e-5; };
    return {a.low - margin(a.low), a.high + margin(a.high)};
}

Interval quotient_of(Interval a, Interval b) {
    if (b.low >= negligible || b.high <= -negligible) {
        return at_corners(Op::quotient, a, b);
    }
    const Interval signs = product_of(a, b);
    return {signs.low < 0 ? -vast : 0, signs.high > 0 ? vast : 0};
}

// A blend is exact only while its product is not tamed.
Interval blend_of(Interval from, Interval to, Interval share) {
    const Interval way = product_of(difference_of(to, from), share);
    return size_of(way).high < vast ? lerp_of(from, to, share) : sum_of(from, anything);
}

Interval power_range(Interval base, Interval power) {
    const Interval size = size_of(base);
    Interval range = padded(at_corners(Op::pow, {std::max(size.low, 2 * double{negligible}), size.high}, power));
    range = size.low < 2 * negligible ? range.joined({0, power.low <= 0 ? vast : 0}) : range;
    const bool is_even = power.low == power.high && std::fmod(power.low, 2) == 0;
    return base.low < 0 && !is_even ? Interval{-range.high, range.high} : range;
}

// Of a sine, whose first peak is at that angle.
Interval wave_range(Op op, Interval degrees, double peak) {
    const auto passes = [&](double angle) {
        return std::ceil((degrees.low - angle) / 360) <= std::floor((degrees.high - angle) / 360);
    };
    const Interval ends = at_corners(op, degrees);
    return size_of(degrees).high > 1e4 ? Interval{-1, 1}
                                       : Interval{passes(peak + 180) ? -1 : ends.low, passes(peak) ? 1 : ends.high};
}

Interval call_range(Op op, std::span<const Interval> operands) {
    const Interval a = operands[0];
    const Interval b = operands.size() > 1 ? operands[1] : Interval();
    switch (op) {
    case Op::subtract: return difference_of(a, b);
    case Op::product_and_sum: return sum_of(at_corners(Op::product, a, b), operands[2]);
    case Op::product_taken: return difference_of(operands[2], at_corners(Op::product, a, b));
    case Op::quotient: return quotient_of(a, b);
    case Op::remainder: return b.joined({});
    case Op::fract:
    case Op::smoothstep: return {0, 1};
    case Op::if_less:
        return padded(a).high < padded(b).low    ? operands[2]
               : padded(a).low >= padded(b).high ? operands[3]
                                                 : operands[2].joined(operands[3]);
    case Op::if_equal: return operands[2].joined(operands[3]);
    case Op::abs: return size_of(a);
    case Op::round:
    case Op::floor: return at_corners(op, padded(a));
    case Op::sign: return {-1, 1};
    case Op::pow: return power_range(a, b);
    case Op::log:
        return a.low >= 2 * negligible ? at_corners(op, a) : at_corners(op, {a.high, a.high}).joined({-28, 0});
    case Op::sin: return wave_range(op, a, 90);
    case Op::cos: return wave_range(op, a, 0);
    case Op::degrees_along: return {-180, 180};
    case Op::length: return at_corners(op, size_of(a), size_of(b));
    case Op::blend: return blend_of(a, b, operands[2]);
    case Op::remap:
        return blend_of(operands[3], operands[4], quotient_of(difference_of(a, b), difference_of(operands[2], b)));
    case Op::noise_1d:
    case Op::noise_2d:
    case Op::noise_3d: return {-1, 1};
    default: return at_corners(op, a, b);
    }
}

struct IntervalDomain {
    using Number = Interval;

    const double* params;
    const Known<Interval>* known;
    Interval life = {0, 1};
    Interval emitter = {0, 1};

    Interval number(const Term& term) const { return Interval::of(term, params); }
    static Interval chance(std::uint32_t /*salt*/) { return {0, 1}; }
    static Interval nudge() { return {}; }
    Interval input(FormulaInput which) const {
        return known != nullptr ? known->inputs[static_cast<std::size_t>(which)] : widest_range(which);
    }
    Interval variable(const Formula& leaf) const {
        if (known != nullptr && known->knows(leaf.which)) {
            return known->variables[leaf.which];
        }
        return leaf.operands.empty() ? anything : interpret(leaf.operands[0], *this);
    }
    static Interval between(Interval a, Interval b, std::uint32_t /*salt*/) { return a.joined(b); }
    Interval sample(const std::shared_ptr<const KeyTable>& table, Interval /*position*/) const {
        return table->tracks[0].range(params);
    }
    static Interval add(Interval a, Interval b) { return sum_of(a, b); }
    static Interval multiply(Interval a, Interval b) { return product_of(a, b); }
    static Interval lerp(Interval from, Interval to, Interval share) { return lerp_of(from, to, share); }
    static Interval clamp(Interval value, Interval low, Interval high) {
        return {std::min(std::max(value.low, low.low), high.low), std::min(std::max(value.high, low.high), high.high)};
    }
    static Interval call(Op op, std::span<const Interval> operands) { return call_range(op, operands); }
};

} // namespace

Known<Interval> widest_ranges() {
    Known<Interval> known;
    for (std::size_t i = 0; i < formula_input_count; ++i) {
        known.inputs[i] = widest_range(static_cast<FormulaInput>(i));
    }
    return known;
}

Interval range_of(const Formula& formula, const double* params, const Known<Interval>* known) {
    return interpret(formula, IntervalDomain{params, known});
}

double greatest(const Formula& formula, const double* params, const Known<Interval>* known) {
    const Interval range =
        formula.kind == Formula::Kind::number ? Interval::of(formula.term, params) : range_of(formula, params, known);
    return std::max(-range.low, range.high);
}

} // namespace motes::detail
