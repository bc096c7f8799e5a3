// The functions of formulas that take more than arithmetic, with the same bits on every target. Compiled once for each.
// None gives NaN, an infinity or a denormal.

#if defined(MOTES_SIMD_FUNCTIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_FUNCTIONS_INL
#undef MOTES_SIMD_FUNCTIONS_INL
#else
#define MOTES_SIMD_FUNCTIONS_INL
#endif

#include "simd/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Keeps a result so far from the ends of a float's range that the next operation cannot reach them.
HWY_INLINE V tamed(V value) {
    constexpr auto most = static_cast<float>(limits::formula_result);
    return zero_if_negligible(clamp(value, -most, most));
}

/// 0 where the divisor is.
HWY_INLINE V quotient(V value, V divisor) {
    const Mask is_zero = abs(divisor) < splat(negligible);
    return hn::IfThenZeroElse(is_zero, tamed(value / select(is_zero, splat(1), divisor)));
}

/// Within 3e-7 of its size.
HWY_INLINE V exponential(V power) {
    const V x = clamp(zero_if_negligible(power), -40, 40);
    const V doublings = round(x * splat(std::numbers::log2e_v<float>));
    // The logarithm of 2 comes in two parts, of which the first has so few bits that its product is exact.
    const V rest = (x - doublings * splat(0.693359375F)) + doublings * splat(2.12194440e-4F);
    const V series = polynomial(rest, 1, 1, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
    return tamed(series * from_bits(hn::ShiftLeft<23>(round_to_low_bits(doublings) + word(127))));
}

/// 0 for a number that is not positive.
HWY_INLINE V logarithm(V value) {
    // It is split into a power of 2, and a factor between the square roots of a half and of 2.
    constexpr std::uint32_t root_of_half = 0x3F3504F3;
    const U bits = bits_of(select(value < splat(negligible), splat(1), value)) + word(0x3F800000 - root_of_half);
    const V doublings = convert(hn::ShiftRight<23>(bits)) - splat(127);
    const V factor = from_bits((bits & word(0x007FFFFF)) + word(root_of_half));
    const V s = (factor - splat(1)) / (factor + splat(1));
    return s * polynomial(s * s, 2, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9) +
           doublings * splat(std::numbers::ln2_v<float>);
}

/// 0 where there is no real answer. A small whole power is multiplied out, so that 10 to the 3 is exactly 1000.
HWY_INLINE V raised(V base, V power) {
    constexpr int bits_of_small_powers = 5;
    const V size = zero_if_negligible(abs(base));
    const Mask is_whole = floor(power) == power;
    const Mask is_small = hn::And(is_whole, abs(power) < splat(1 << bits_of_small_powers));
    V result = splat(0);
    if (!hn::AllFalse(floats, is_small)) {
        const U times = round_to_low_bits(min(abs(power), splat(1 << bits_of_small_powers)));
        V square = tamed(size);
        V product = splat(1);
        for (int bit = 0; bit < bits_of_small_powers; ++bit, square = tamed(square * square)) {
            product =
                select(hn::RebindMask(floats, hn::TestBit(times, word(1U << bit))), tamed(product * square), product);
        }
        result = hn::IfThenElseZero(is_small, select(power < splat(0), quotient(splat(1), product), product));
    }
    const Mask is_left = hn::And(result == splat(0), size > splat(0));
    if (!hn::AllFalse(floats, is_left)) {
        result = select(is_left, exponential(zero_if_negligible(power) * logarithm(size)), result);
    }
    const Mask is_odd = floor(power * splat(0.5F)) * splat(2) < power;
    return select(base < splat(0), hn::IfThenElseZero(is_whole, select(is_odd, splat(0) - result, result)), result);
}

/// The same angle, from -180 to 180 degrees.
HWY_INLINE V within_half_turn(V degrees) {
    return degrees - round(degrees * splat(1.0F / 360)) * splat(360);
}

/// From -90 to 90 degrees. It is within 1e-7, and exact at 0 and both ends. One polynomial is half the work of
/// `sin_cos`.
HWY_INLINE V sine_of_quarter(V degrees) {
    const V x = clamp(degrees * splat(1.0F / 90), -1, 1);
    return x +
           x * (splat(1) - x * x) * polynomial(x * x, 0.570796311F, -0.0751670152F, 0.00452123303F, -0.000150646927F);
}

HWY_INLINE V eased(V share) {
    return zero_if_negligible(share * share) * (splat(3) - splat(2) * share);
}

HWY_INLINE V noise_from(U hash) {
    return convert(hn::ShiftRight<8>(mix(hash))) * splat(0x1p-23F) - splat(1);
}

/// Value noise, from -1 to 1. Gradient noise would be 0 at whole numbers, and `index` is one. It repeats after 2^22.
template <class... Others>
HWY_INLINE V noise_from(U hash, V along, Others... others) {
    constexpr std::array<std::uint32_t, 3> strides = {0x9E3779B1, 0x7FEB352D, 0x846CA68B};
    const V cell = floor(along);
    const U first = round_to_low_bits(cell);
    const auto at = [&](U place) MOTES_INLINE_LAMBDA {
        return noise_from(hash + (place & word(0x3FFFFF)) * word(strides[sizeof...(others)]), others...);
    };
    return lerp(at(first), at(first + word(1)), eased(zero_if_negligible(along - cell)));
}

/// The seed is any number.
template <class... Axes>
HWY_INLINE V noise_at(V seed, Axes... axes) {
    return noise_from(mix(bits_of(seed)), axes...);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
