// The operations that any routine can use. Compiled once for each target.

#if defined(MOTES_VM_ARITHMETIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_ARITHMETIC_INL
#undef MOTES_VM_ARITHMETIC_INL
#else
#define MOTES_VM_ARITHMETIC_INL
#endif

#include "vm/map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

// Whether a particle was born mirrored lives in the lowest bit of its angle, which saves a column.

HWY_INLINE V store_angle(V degrees, U mirrored) {
    return from_bits((bits_of(degrees) & word(~1U)) | mirrored);
}

HWY_INLINE V degrees_in(V stored) {
    return from_bits(bits_of(stored) & word(~1U));
}

HWY_INLINE U mirrored_bit(V stored) {
    return bits_of(stored) & word(1);
}

/// `value`, or minus it if the particle is mirrored.
HWY_INLINE V clockwise(V stored_angle, V value) {
    return from_bits(bits_of(value) ^ hn::ShiftLeft<31>(bits_of(stored_angle)));
}

/// Whether a number that is 1 or 0 is the first.
HWY_INLINE Mask is_set(V flag) {
    return flag > splat(0);
}

HWY_INLINE V as_flag(Mask mask) {
    return hn::IfThenElseZero(mask, splat(1));
}

/// Whether a number is the place of this value in its enum.
template <class Enum>
HWY_INLINE Mask is_case(V number, Enum value) {
    return number == splat(static_cast<float>(value));
}

/// `velocity`, unless that is too slow to have a direction.
HWY_INLINE Pair if_moving(const Pair& velocity, const Pair& otherwise) {
    return choose(velocity.dot(velocity) > splat(1e-6F), velocity, otherwise);
}

HWY_INLINE V op_copy(V value) {
    return value;
}

HWY_INLINE V op_add(V a, V b) {
    return a + b;
}

HWY_INLINE V op_subtract(V a, V b) {
    return a - b;
}

/// Op::scale is the same.
HWY_INLINE V op_multiply(V a, V b) {
    return a * b;
}

HWY_INLINE V op_add_product(V start, V a, V b) {
    return start + a * b;
}

HWY_INLINE V op_divide(V a, V b) {
    return a / b;
}

/// 0 for 0. It must not be negative.
HWY_INLINE V op_inverse(V value) {
    return divide_or_zero(splat(1), value);
}

HWY_INLINE V op_min(V a, V b) {
    return min(a, b);
}

HWY_INLINE V op_max(V a, V b) {
    return max(a, b);
}

HWY_INLINE V op_abs(V value) {
    return abs(value);
}

HWY_INLINE V op_floor(V value) {
    return floor(value);
}

HWY_INLINE V op_lerp(V from, V to, V share) {
    return lerp(from, to, share);
}

HWY_INLINE V op_clamp(V value, V low, V high) {
    return min(max(value, low), high);
}

HWY_INLINE V op_cubic(V t, V linear, V square, V cube) {
    return zero_if_negligible(t * (linear + t * (square + t * cube)));
}

HWY_INLINE V op_if_less(V a, V b, V yes, V no) {
    return select(a < b, yes, no);
}

/// Compares two points, and chooses between two others.
HWY_INLINE Pair op_if_same(V a_x, V a_y, V b_x, V b_y, V yes_x, V yes_y, V no_x, V no_y) {
    return choose(hn::And(a_x == b_x, a_y == b_y), {yes_x, yes_y}, {no_x, no_y});
}

/// `own`, unless that is negative.
HWY_INLINE V op_prefer(V usual, V own) {
    return select(own < splat(0), usual, own);
}

HWY_INLINE V op_mix(V bits) {
    return from_bits(mix(bits_of(bits)));
}

HWY_INLINE V op_random(V seed, V salt, V low, V width) {
    return low + random_bits(seed, salt) * (width * splat(0x1p-24F));
}

HWY_INLINE V op_length(V x, V y) {
    return Pair{x, y}.length();
}

HWY_INLINE Pair op_unit_at(V degrees) {
    return snapped(unit_at(degrees));
}

HWY_INLINE V op_degrees_along(V x, V y) {
    return degrees_along({x, y});
}

/// Mirrors a point in x, takes the x axis to the one given, and adds the origin.
HWY_INLINE Pair op_transform(V x, V y, V axis_x, V axis_y, V mirror, V origin_x, V origin_y) {
    const V across = x * mirror;
    return Pair{across * axis_x - y * axis_y, across * axis_y + y * axis_x} + Pair{origin_x, origin_y};
}

HWY_INLINE Pair op_transform_back(V x, V y, V axis_x, V axis_y, V mirror) {
    return {(x * axis_x + y * axis_y) * mirror, y * axis_x - x * axis_y};
}

HWY_INLINE V op_degrees_of(V stored_angle) {
    return degrees_in(stored_angle);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
