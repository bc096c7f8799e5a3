// The operations that only formulas need. Each has an answer for every input, and keeps that finite. Compiled once for
// each target.

#if defined(MOTES_VM_FORMULAS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_FORMULAS_INL
#undef MOTES_VM_FORMULAS_INL
#else
#define MOTES_VM_FORMULAS_INL
#endif

#include "simd/functions-inl.hpp"
#include "vm/birth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

HWY_INLINE V op_product(V a, V b) {
    return tamed(a * b);
}

HWY_INLINE V op_product_and_sum(V a, V b, V addend) {
    return tamed(a * b) + addend;
}

HWY_INLINE V op_product_taken(V a, V b, V from) {
    return from - tamed(a * b);
}

HWY_INLINE V op_quotient(V a, V b) {
    return quotient(a, b);
}

/// It has the sign of the divisor, and is smaller.
HWY_INLINE V op_remainder(V a, V b) {
    const V sign = select(b < splat(0), splat(-1), splat(1));
    const V size = abs(b);
    const V rough = a * sign - floor(quotient(a * sign, size)) * size;
    const V rest = select(rough < splat(0), rough + size, rough); // The quotient may have been rounded up.
    return hn::IfThenElseZero(hn::And(rest > splat(0), rest < size), rest * sign);
}

HWY_INLINE V op_fract(V value) {
    const V rest = value - floor(value);
    return hn::IfThenElseZero(rest < splat(1), rest);
}

/// Adding a half first would itself be rounded.
HWY_INLINE V op_round(V value) {
    return floor(value) + as_flag(value - floor(value) >= splat(0.5F));
}

HWY_INLINE V op_if_equal(V a, V b, V yes, V no) {
    return select(a == b, yes, no);
}

HWY_INLINE V op_sign(V value) {
    return as_flag(value > splat(0)) - as_flag(value < splat(0));
}

HWY_INLINE V op_sqrt(V value) {
    return sqrt(max(value, splat(0)));
}

HWY_INLINE V op_pow(V base, V power) {
    return raised(base, power);
}

HWY_INLINE V op_exp(V power) {
    return exponential(power);
}

HWY_INLINE V op_log(V value) {
    return logarithm(value);
}

HWY_INLINE V op_sin(V degrees) {
    const V within = within_half_turn(degrees);
    return sine_of_quarter(max(min(within, splat(180) - within), splat(-180) - within));
}

HWY_INLINE V op_cos(V degrees) {
    return sine_of_quarter(splat(90) - abs(within_half_turn(degrees)));
}

HWY_INLINE V op_blend(V from, V to, V share) {
    return from + tamed((to - from) * share);
}

HWY_INLINE V op_remap(V value, V a, V b, V from, V to) {
    return op_blend(from, to, quotient(value - a, b - a));
}

/// With one edge for both, it is a step.
HWY_INLINE V op_smoothstep(V a, V b, V value) {
    return select(a == b, as_flag(value >= a), eased(clamp(quotient(value - a, b - a), 0, 1)));
}

HWY_INLINE V op_noise_1d(V seed, V x) {
    return noise_at(seed, x);
}

HWY_INLINE V op_noise_2d(V seed, V x, V y) {
    return noise_at(seed, x, y);
}

HWY_INLINE V op_noise_3d(V seed, V x, V y, V z) {
    return noise_at(seed, x, y, z);
}

/// Where a particle will be along one axis after so many seconds, from an origin and in the effect's own pixels.
HWY_INLINE V op_own_place(V at, V velocity, V seconds, V origin, V per_pixel) {
    return ((at - origin) + velocity * seconds) * per_pixel;
}

/// What `update` stores: a value in the effect's own pixels, from an origin and at a scale, within the limit on
/// numbers.
HWY_INLINE V op_assign(V value, V origin, V scale) {
    constexpr auto most = static_cast<float>(limits::number);
    return zero_if_negligible(clamp(origin + value * scale, -most, most));
}

/// The way to seconds and back is not exact, so a life that is unchanged keeps its ticks. The dead stay dead.
HWY_INLINE V op_assign_life(V ticks, V old_seconds, V seconds, V tick_rate, V start_age) {
    return select(hn::Or(seconds == old_seconds, start_age < splat(0)), ticks, life_in_ticks(seconds, tick_rate));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
