// Vectors in the plane, one to a lane. Compiled once for each target.

#if defined(MOTES_SIMD_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_PAIRS_INL
#undef MOTES_SIMD_PAIRS_INL
#else
#define MOTES_SIMD_PAIRS_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

struct Pair {
    V x;
    V y;

    HWY_INLINE Pair operator+(const Pair& other) const { return {x + other.x, y + other.y}; }
    HWY_INLINE Pair operator-(const Pair& other) const { return {x - other.x, y - other.y}; }
    HWY_INLINE Pair operator*(V factor) const { return {x * factor, y * factor}; }

    HWY_INLINE V dot(const Pair& other) const { return x * other.x + y * other.y; }
    /// Anything under a millionth is 0.
    HWY_INLINE V length() const { return sqrt(zero_if_negligible(dot(*this))); }
    /// Turned by 90 degrees, clockwise on screen.
    HWY_INLINE Pair across() const { return {splat(0) - y, x}; }
};

/// 0 where `divisor` is 0, or next to it. It must not be negative.
HWY_INLINE V divide_or_zero(V value, V divisor) {
    return hn::IfThenElseZero(divisor > splat(negligible), value / max(divisor, splat(negligible)));
}

/// For what could otherwise dwindle into denormals.
HWY_INLINE Pair snapped(const Pair& vector) {
    return {zero_if_negligible(vector.x), zero_if_negligible(vector.y)};
}

HWY_INLINE Pair choose(Mask mask, const Pair& yes, const Pair& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

HWY_INLINE Pair unit_or_zero(const Pair& vector) {
    return vector * divide_or_zero(splat(1), vector.length());
}

HWY_INLINE Pair unit_at(V degrees) {
    const Rotation turn = sin_cos(degrees);
    return {turn.cos, turn.sin};
}

/// From -180 to 180, within 0.001, and exact along the axes. 0 for no vector.
HWY_INLINE V degrees_along(const Pair& vector) {
    const V across = abs(vector.x);
    const V down = abs(vector.y);
    const V slope = divide_or_zero(min(across, down), max(across, down));
    // Past 22.5 degrees the series would converge slowly, so from there on the angle is measured from 45.
    const Mask is_far = slope > splat(std::numbers::sqrt2_v<float> - 1);
    const V x = select(is_far, (slope - splat(1)) / (slope + splat(1)), slope);
    const V series = x * polynomial(x * x, 1, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11);
    V degrees = series * splat(180 / std::numbers::pi_v<float>) + hn::IfThenElseZero(is_far, splat(45));
    degrees = select(down > across, splat(90) - degrees, degrees);
    degrees = select(vector.x < splat(0), splat(180) - degrees, degrees);
    return select(vector.y < splat(0), splat(0) - degrees, degrees);
}

/// Two columns, read and written as one.
struct PairColumn {
    float* x;
    float* y;

    HWY_INLINE Pair operator[](std::size_t i) const { return {load(x + i), load(y + i)}; }
    HWY_INLINE void set(std::size_t i, const Pair& value) const {
        store(x + i, value.x);
        store(y + i, value.y);
    }
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
