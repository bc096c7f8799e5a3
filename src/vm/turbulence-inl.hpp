// The operation for curl noise. Compiled once for each target.
//
// The flow runs along the contours of a smooth random height, so it has no sources or sinks (Bridson, Hourihan and
// Nordenstam, "Curl-Noise for Procedural Fluid Flow", 2007). The height is gradient noise.

#if defined(MOTES_VM_TURBULENCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_TURBULENCE_INL
#undef MOTES_VM_TURBULENCE_INL
#else
#define MOTES_VM_TURBULENCE_INL
#endif

#include "vm/map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

// The root mean square of the noise's slope is 1 over this, with gradients uniform from -1 to 1 on each axis.
inline constexpr float unit_speed = 1.38655F;

// The gradients at one moment: a blend of two sets.
struct Lattice {
    U old_seed, new_seed;
    V old_weight, new_weight;

    // Each set multiplies the corner's hash by an odd number of its own, and reads the product from the top and from
    // part of the way down.
    HWY_INLINE Pair gradient(U corner) const {
        const U mixed = (corner ^ hn::ShiftRight<16>(corner)) * word(mix_first);
        const U hash = mixed ^ hn::ShiftRight<15>(mixed);
        const auto of_set = [&](U seed, V weight) {
            const U bits = hash * (seed | word(1));
            return Pair{convert(bits), convert(hn::ShiftLeft<12>(bits))} * (weight * splat(0x1p-31F));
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

/// Adds to the flow.
HWY_INLINE Pair op_turbulence(V x, V y, V anchor_x, V anchor_y, V cells_per_pixel, V speed, V old_seed, V new_seed,
                              V old_weight, V new_weight, V flow_x, V flow_y) {
    // The offset keeps the instance off the lattice, where the flow is a little more regular.
    const auto in_cells = [&](V at, V from, float offset) {
        return clamp((at - from) * cells_per_pixel + splat(offset), -4e6F, 4e6F);
    };
    const Lattice lattice = {bits_of(old_seed), bits_of(new_seed), old_weight, new_weight};
    const Pair slope = lattice.slope({in_cells(x, anchor_x, 0.37F), in_cells(y, anchor_y, 0.21F)});
    return snapped(Pair{flow_x, flow_y} + slope.across() * (speed * splat(unit_speed)));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
