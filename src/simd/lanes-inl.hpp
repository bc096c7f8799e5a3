// The thin layer over Highway, compiled once for each target. These, the four arithmetic operators and Highway's
// operations on integers and masks give the same bits on every target. Never use MulAdd, an estimate, /=, or Highway's
// own Sqrt, Min, Max, Round or Neg on floats. Its Floor and MinOfLanes are safe only where no NaN or -0 can reach a
// result.

// Highway includes this file once for each target, so the guard toggles.
#if defined(MOTES_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_LANES_INL
#undef MOTES_SIMD_LANES_INL
#else
#define MOTES_SIMD_LANES_INL
#endif

#include "base/exact.hpp"
#include "base/hash.hpp"
#include "simd/operand.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floats;
inline constexpr hn::ScalableTag<std::uint32_t> words;
inline constexpr hn::ScalableTag<std::int32_t> integers;
inline constexpr std::size_t lane_count = hn::MaxLanes(floats);
static_assert(max_lanes % lane_count == 0);
/// Whether extra copies of a loop are worth their size. On x86, few machines that run games lack AVX2.
inline constexpr bool is_tuned_target = lane_count >= (HWY_ARCH_X86 ? 8 : 4);

using V = hn::Vec<decltype(floats)>;
using U = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(floats)>;

// Moving data

// For WebAssembly, Clang before 16 fuses a load with its broadcast, and may then move both past a store to the same
// address. It cannot if it does not see where the value came from.
template <class T>
HWY_INLINE T safe_to_broadcast(T value) {
#if HWY_ARCH_WASM && __clang_major__ < 16
    if (!__builtin_constant_p(value)) {
        asm("" : "+r"(value));
    }
#endif
    return value;
}

HWY_INLINE V splat(float value) {
    return hn::Set(floats, safe_to_broadcast(value));
}
HWY_INLINE U word(std::uint32_t value) {
    return hn::Set(words, safe_to_broadcast(value));
}
HWY_INLINE V load(const float* from) {
    return hn::LoadU(floats, from);
}
HWY_INLINE void store(float* to, V value) {
    hn::StoreU(value, floats, to);
}
/// Starts to bring into cache what lies so many bytes on. That need not be inside anything.
HWY_INLINE void prefetch(const void* from, std::ptrdiff_t bytes) {
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from) + static_cast<std::uintptr_t>(bytes);
    hwy::Prefetch(reinterpret_cast<const char*>(address)); // NOLINT(performance-no-int-to-ptr)
}
HWY_INLINE U bits_of(V value) {
    return hn::BitCast(words, value);
}
HWY_INLINE V from_bits(U bits) {
    return hn::BitCast(floats, bits);
}

// Looking up, by lane. For WebAssembly, Highway 1.0 goes through memory, which is some twenty times slower.

/// `table` holds 32-bit entries of any type.
HWY_INLINE V gather_lanes(const void* table, U index) {
    const auto* const entries = static_cast<const float*>(table);
#if HWY_TARGET == HWY_WASM
    const auto at = static_cast<__u32x4>(index.raw);
    return {wasm_f32x4_make(entries[at[0]], entries[at[1]], entries[at[2]], entries[at[3]])};
#else
    return hn::GatherIndex(floats, entries, hn::BitCast(integers, index));
#endif
}

/// Says which lane of a vector each lane takes.
class Permutation {
public:
#if HWY_TARGET == HWY_WASM
    HWY_INLINE explicit Permutation(U lanes) : order_(lanes * word(0x04040404) + word(0x03020100)) {}
    HWY_INLINE V operator()(V value) const {
        return {wasm_i8x16_swizzle(value.raw, order_.raw)};
    }

private:
    U order_;
#else
    HWY_INLINE explicit Permutation(U lanes) : order_(hn::IndicesFromVec(floats, hn::BitCast(integers, lanes))) {}
    HWY_INLINE V operator()(V value) const {
        return hn::TableLookupLanes(value, order_);
    }

private:
    decltype(hn::IndicesFromVec(floats, hn::Zero(integers))) order_;
#endif
};

// Exact maths

// On 32-bit ARM, NEON can only estimate these two, and Highway settles for that. The scalar unit is exact.
#if HWY_ARCH_ARM_V7 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE V operator/(V a, V b) {
    return V(float32x4_t{a.raw[0] / b.raw[0], a.raw[1] / b.raw[1], a.raw[2] / b.raw[2], a.raw[3] / b.raw[3]});
}
HWY_INLINE V sqrt(V a) {
    return V(float32x4_t{std::sqrt(a.raw[0]), std::sqrt(a.raw[1]), std::sqrt(a.raw[2]), std::sqrt(a.raw[3])});
}
#else
HWY_INLINE V sqrt(V a) {
    return hn::Sqrt(a);
}
#endif

HWY_INLINE V select(Mask mask, V yes, V no) {
    return hn::IfThenElse(mask, yes, no);
}

/// These two give `b` if either is NaN, as the x86 instructions do.
HWY_INLINE V min(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    return hn::Min(a, b);
#elif HWY_TARGET == HWY_WASM
    return V{wasm_f32x4_pmin(b.raw, a.raw)};
#else
    return select(a < b, a, b);
#endif
}
HWY_INLINE V max(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    return hn::Max(a, b);
#elif HWY_TARGET == HWY_WASM
    return V{wasm_f32x4_pmax(b.raw, a.raw)};
#else
    return select(a > b, a, b);
#endif
}

/// NaN becomes `low`.
HWY_INLINE V clamp(V value, float low, float high) {
    return min(max(value, splat(low)), splat(high));
}

HWY_INLINE V abs(V value) {
    return from_bits(bits_of(value) & word(0x7FFFFFFF));
}

/// Adding zero turns -0, which only some targets keep, into 0.
HWY_INLINE V floor(V value) {
    return hn::Floor(value) + splat(0);
}

HWY_INLINE V lerp(V from, V to, V fraction) {
    return from + (to - from) * fraction;
}

HWY_INLINE V zero_if_negligible(V value) {
    return hn::IfThenZeroElse(abs(value) < splat(negligible), value);
}

/// Adding this to a float within 2^22 of zero rounds it to nearest, and leaves that integer in the low bits.
inline constexpr float rounder = 0x1.8p23F;

HWY_INLINE V round(V value) {
    return (value + splat(rounder)) - splat(rounder);
}

/// The nearest integer in the low 22 bits, with junk above them.
HWY_INLINE U round_to_low_bits(V value) {
    return bits_of(value + splat(rounder));
}

/// Rounded down, likewise.
HWY_INLINE U floor_to_low_bits(V value) {
    return round_to_low_bits(hn::Floor(value));
}

/// `value` is read as a signed number.
HWY_INLINE V convert(U value) {
    return hn::ConvertTo(floats, hn::BitCast(integers, value));
}

/// The first coefficient is the constant term.
template <class... Higher>
HWY_INLINE V polynomial(V x, float first, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return splat(first);
    } else {
        return splat(first) + x * polynomial(x, higher...);
    }
}

struct Rotation {
    V sin;
    V cos;
};

/// Within 2e-7, and exact at multiples of 90 degrees.
HWY_INLINE Rotation sin_cos(V degrees) {
    const V quarters = degrees * splat(1.0F / 90);
    const U quadrant = round_to_low_bits(quarters);
    const V x = clamp((degrees - round(quarters) * splat(90)) * splat(std::numbers::pi_v<float> / 180), -1, 1);
    const V sin = x * polynomial(x * x, 1, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
    const V cos = polynomial(x * x, 1, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320);
    const Mask swapped = hn::RebindMask(floats, (quadrant & word(1)) == word(1));
    const auto negate_in_upper_half = [](V value, U index) {
        return from_bits(bits_of(value) ^ hn::ShiftLeft<30>(index & word(2)));
    };
    return {negate_in_upper_half(select(swapped, cos, sin), quadrant),
            negate_in_upper_half(select(swapped, sin, cos), quadrant + word(1))};
}

/// e^-z and its first two integrals, scaled so that they stay accurate as z approaches 0.
struct Decay {
    V left;   ///< e^-z
    V first;  ///< (1 - left) / z
    V second; ///< (1 - first) / z
};

/// `z` must not be negative.
HWY_INLINE Decay decay(V z) {
    const auto near_zero = [](V x) {
        const V second = polynomial(x, 1.0F / 2, -1.0F / 6, 1.0F / 24, -1.0F / 120, 1.0F / 720, -1.0F / 5040,
                                    1.0F / 40320, -1.0F / 362880, 1.0F / 3628800);
        const V first = splat(1) - x * second;
        return Decay{splat(1) - x * first, first, second};
    };
    const Mask is_small = z < splat(1);
    const Decay small = near_zero(min(z, splat(1)));
    if (hn::AllTrue(floats, is_small)) {
        return small;
    }
    const V capped = min(z, splat(40));
    const V halvings = round(capped * splat(std::numbers::log2e_v<float>));
    const V power_of_two = from_bits(hn::ShiftLeft<23>(word(127) - round_to_low_bits(halvings)));
    const V left = near_zero(capped - halvings * splat(std::numbers::ln2_v<float>)).left * power_of_two;
    const V first = (splat(1) - left) / max(z, splat(1));
    const V second = (splat(1) - first) / max(z, splat(1));
    return {select(is_small, small.left, left), select(is_small, small.first, first),
            select(is_small, small.second, second)};
}

// Random numbers: the vector forms of base/hash.hpp

HWY_INLINE U mix(U x) {
    x = (x ^ hn::ShiftRight<16>(x)) * word(mix_first);
    x = (x ^ hn::ShiftRight<13>(x)) * word(mix_second);
    return x ^ hn::ShiftRight<16>(x);
}

/// A whole number, uniform from 0 up to 2^24.
HWY_INLINE V random_bits(V seed, V salt) {
    const U x = (bits_of(seed) ^ bits_of(salt)) * word(mix_first);
    return convert(hn::ShiftRight<8>((x ^ hn::ShiftRight<15>(x)) * word(mix_second)));
}

/// Uniform from -0.5 up to 0.5.
HWY_INLINE V random_offset(V seed, V salt) {
    return splat(-0.5F) + random_bits(seed, salt) * splat(0x1p-24F);
}

/// Close to a normal distribution, with mean 0 and standard deviation 1: the sum of the four bytes of a hash.
HWY_INLINE V bell(U hash) {
    const U pairs = (hash & word(0x00FF00FF)) + (hn::ShiftRight<8>(hash) & word(0x00FF00FF));
    const V sum = convert((pairs & word(0xFFFF)) + hn::ShiftRight<16>(pairs));
    return (sum - splat(510)) * splat(1 / 147.80054F);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
