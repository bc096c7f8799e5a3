// The flow runs along the contours of a smooth random height, so it has no sources or sinks (Bridson, Hourihan and
// Nordenstam, "Curl-Noise for Procedural Fluid Flow", 2007). The height is gradient noise.
#include "sim/motion/turbulence.hpp"

#include "sim/storage/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/turbulence.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/turbulence-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// The root mean square of the noise's slope is 1 over this, with gradients uniform from -1 to 1 on each axis.
constexpr float unit_speed = 1.38655F;

// The gradients at one moment: a blend of two sets, with weights whose squares add up to 1 so that the flow never
// lulls.
struct Lattice {
    std::uint32_t old_seed, new_seed;
    float old_weight, new_weight;

    // Each set multiplies the corner's hash by an odd number of its own, and reads the product from the top and from
    // part of the way down.
    HWY_INLINE Pair gradient(U corner) const {
        const U mixed = (corner ^ hn::ShiftRight<16>(corner)) * word(mix_first);
        const U hash = mixed ^ hn::ShiftRight<15>(mixed);
        const auto of_set = [&](std::uint32_t seed, float weight) {
            const U bits = hash * word(seed | 1U);
            return Pair{convert(bits), convert(hn::ShiftLeft<12>(bits))} * splat(weight * 0x1p-31F);
        };
        return of_set(old_seed, old_weight) + of_set(new_seed, new_weight);
    }

    HWY_INLINE Pair slope(const Pair& at) const {
        const Pair cell = {floor(at.x), floor(at.y)};
        const Pair part = at - cell;
        const U per_column = word(0x9E3779B1);
        const U per_row = word(0x7FEB352D);
        const U top_left = round_to_low_bits(cell.x) * per_column + round_to_low_bits(cell.y) * per_row;
        // A place has had an offset added, so no `part` is small enough for its cube to be denormal.
        const auto fade = [](V t) { return t * t * t * polynomial(t, 10, -15, 6); };
        const auto fade_slope = [](V t) { return t * t * polynomial(t, 30, -60, 30); };

        // The height along one edge of the cell, and its slope.
        struct Edge {
            V height;
            Pair slope;
        };
        const auto edge = [&](U corner, V y) MOTES_INLINE_LAMBDA {
            const Pair left = gradient(corner);
            const Pair right = gradient(corner + per_column);
            const V from = left.dot({part.x, y});
            const V rise = right.dot({part.x - splat(1), y}) - from;
            const Pair blend = left + (right - left) * fade(part.x);
            return Edge{from + rise * fade(part.x), {blend.x + rise * fade_slope(part.x), blend.y}};
        };
        const Edge top = edge(top_left, part.y);
        const Edge bottom = edge(top_left + per_row, part.y - splat(1));
        const Pair blend = top.slope + (bottom.slope - top.slope) * fade(part.y);
        return {blend.x, blend.y + (bottom.height - top.height) * fade_slope(part.y)};
    }
};

Lattice lattice_at(const StepContext& context, double frequency) {
    const double changes = noise_changes(frequency, context.period);
    const double time = context.period > 0 ? context.seconds / context.period * changes : context.seconds * frequency;
    const double whole = std::floor(time);
    const auto seed_of_set = [&](double set) {
        return seed_of(static_cast<std::uint32_t>(static_cast<std::int64_t>(set == changes ? 0 : set)),
                       ~context.run_seed);
    };
    const SinCos weights = detail::sin_cos((time - whole) * 90);
    return {seed_of_set(whole), seed_of_set(whole + 1), to_float(weights.cos), to_float(weights.sin)};
}

} // namespace

void apply_turbulence(Step& step) {
    const Block& block = step.block;
    const Emitter& emitter = block.emitter;
    const Lattice lattice = lattice_at(step.context, emitter.def->turbulence.frequency);
    const Operand per_pixel = compute(
        block, [](V size) { return divide_or_zero(splat(1), size); }, step.scaled(emitter.turbulence_size));
    // The offset keeps the instance off the lattice, where the flow is a little more regular.
    const auto in_cells = [&](const Operand& place, float from, float offset) {
        const auto measure = [=](V at, V cells) {
            return clamp((at - splat(from)) * cells + splat(offset), -4e6F, 4e6F);
        };
        return compute(block, measure, place, per_pixel);
    };
    const auto curl = [lattice](std::size_t, V x, V y, V strength, V flow_x, V flow_y) {
        return Pair{flow_x, flow_y} + lattice.slope({x, y}).across() * (strength * splat(unit_speed));
    };
    step.flow = compute_pair(block, curl, in_cells(step.halfway.x, step.context.anchor.x, 0.37F),
                             in_cells(step.halfway.y, step.context.anchor.y, 0.21F),
                             step.scaled(emitter.turbulence_speed), step.flow.x, step.flow.y);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
