// The thin layer over Highway, compiled once for each target. Kernels use only these and the four arithmetic
// operators, which give the same bits on every target. Never use MulAdd, an estimate, or Highway's own Min, Max,
// Round or Neg on floats: those differ between targets.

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

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> floats;
inline constexpr hn::ScalableTag<std::uint32_t> words;
inline constexpr hn::ScalableTag<std::int32_t> integers;
inline constexpr std::size_t lane_count = hn::MaxLanes(floats);
static_assert(max_lanes % lane_count == 0);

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

HWY_INLINE V select(Mask mask, V yes, V no) {
    return hn::IfThenElse(mask, yes, no);
}

/// These two give `b` if either is NaN, as the x86 instructions do.
HWY_INLINE V min(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    return hn::Min(a, b);
#else
    return select(a < b, a, b);
#endif
}
HWY_INLINE V max(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    return hn::Max(a, b);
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

struct Turn {
    V sin;
    V cos;
};

/// Within 2e-7, and exact at multiples of 90 degrees.
HWY_INLINE Turn sin_cos(V degrees) {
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

/// Uniform from `low` up to `low + width`.
HWY_INLINE V uniform(V key, std::uint32_t salt, float low = 0, float width = 1) {
    const U x = (bits_of(key) ^ word(salt)) * word(mix_first);
    const U top = hn::ShiftRight<8>((x ^ hn::ShiftRight<15>(x)) * word(mix_second));
    return splat(low) + convert(top) * splat(width * 0x1p-24F);
}

/// Close to a normal distribution, with mean 0 and standard deviation 1: the sum of the four bytes of a hash.
HWY_INLINE V bell(U hash) {
    const U pairs = (hash & word(0x00FF00FF)) + (hn::ShiftRight<8>(hash) & word(0x00FF00FF));
    const V sum = convert((pairs & word(0xFFFF)) + hn::ShiftRight<16>(pairs));
    return (sum - splat(510)) * splat(1 / 147.80054F);
}

// Loops over a block

struct ColumnReader {
    const float* column;
    HWY_INLINE V operator()(std::size_t index) const { return load(column + index); }
};

struct ConstantReader {
    V constant;
    HWY_INLINE V operator()(std::size_t /*index*/) const { return constant; }
};

/// Reads either kind of Operand without a branch: a constant is a column of one vector that is read again and again.
class Reader {
public:
    HWY_INLINE explicit Reader(const Operand& operand)
        : from_(operand.varies() ? operand.column() : constant_.data()),
          index_mask_(operand.varies() ? ~std::size_t{0} : 0) {
        store(constant_.data(), splat(operand.constant()));
    }
    Reader(const Reader&) = delete;

    HWY_INLINE V operator()(std::size_t index) const { return load(from_ + (index & index_mask_)); }

private:
    alignas(sizeof(float) * lane_count) std::array<float, lane_count> constant_;
    const float* from_;
    std::size_t index_mask_;
};

/// Calls `body(index, read(index)...)` for each vector: if `unrolled`, two at a time where a run is sure to hold them.
template <bool unrolled = true, class Body, class... Sources>
HWY_INLINE void sweep(std::size_t count, const Body& body, const Sources&... read) {
    constexpr std::size_t stride = unrolled && lane_count > 1 ? std::min(2 * lane_count, max_lanes) : lane_count;
    for (std::size_t i = 0; i < count; i += stride) {
        body(i, read(i)...);
        if constexpr (stride > lane_count) {
            body(i + lane_count, read(i + lane_count)...);
        }
    }
}

/// Calls `body(index, vectors...)` for each vector of the block, with one vector from each operand. The hot loops have
/// only columns or only constants, and are worth copies that do without Readers.
template <class Body, class... Operands>
HWY_INLINE void for_each_vector(const Lanes& lanes, Body body, const Operands&... operands) {
    if ((operands.varies() && ...)) {
        sweep(lanes.count, body, ColumnReader{operands.column()}...);
        return;
    }
    if (!(operands.varies() || ...)) {
        sweep(lanes.count, body, ConstantReader{splat(operands.constant())}...);
    } else if constexpr (sizeof...(operands) > 1) {
        sweep<false>(lanes.count, body, Reader(operands)...);
    }
}

/// The same with one copy of the loop, for a body so long that how its operands are read does not matter.
template <class Body, class... Operands>
HWY_INLINE void for_each_vector_plainly(const Lanes& lanes, Body body, const Operands&... operands) {
    sweep<false>(lanes.count, body, Reader(operands)...);
}

/// `formula(vectors...)` for each particle. If every operand is a constant, so is the result, at the cost of one call.
template <class Formula, class... Operands>
HWY_INLINE Operand compute(const Lanes& lanes, Formula formula, const Operands&... operands) {
    if (!(operands.varies() || ...)) {
        return hn::GetLane(formula(splat(operands.constant())...));
    }
    Operand result = lanes.scratch.take();
    for_each_vector(
        lanes, [formula, to = result.column()](std::size_t i, auto... in) HWY_ATTR { store(to + i, formula(in...)); },
        operands...);
    return result;
}

/// Replaces a column with `formula(its vector, vectors...)`.
template <class Formula, class... Operands>
HWY_INLINE void update(const Lanes& lanes, float* column, Formula formula, const Operands&... operands) {
    for_each_vector(
        lanes, [=](std::size_t i, auto... in) HWY_ATTR { store(column + i, formula(load(column + i), in...)); },
        operands...);
}

HWY_INLINE void assign(const Lanes& lanes, float* column, const Operand& value) {
    for_each_vector(
        lanes, [=](std::size_t i, V in) { store(column + i, in); }, value);
}

HWY_NOINLINE inline Operand column_sum(const Lanes& lanes, const Operand& a, const Operand& b) {
    return a.is(0)   ? b
           : b.is(0) ? a
                     : compute(
                           lanes, [](V x, V y) { return x + y; }, a, b);
}

HWY_NOINLINE inline Operand column_product(const Lanes& lanes, const Operand& a, const Operand& b) {
    return a.is(1) || b.is(0)   ? b
           : b.is(1) || a.is(0) ? a
                                : compute(
                                      lanes, [](V x, V y) { return x * y; }, a, b);
}

/// These two make no pass over the block if they can avoid it.
HWY_INLINE Operand plus(const Lanes& lanes, const Operand& a, const Operand& b) {
    return a.varies() || b.varies() ? column_sum(lanes, a, b) : a.constant() + b.constant();
}
HWY_INLINE Operand times(const Lanes& lanes, const Operand& a, const Operand& b) {
    return a.varies() || b.varies() ? column_product(lanes, a, b) : a.constant() * b.constant();
}

inline Operand lerp(const Lanes& lanes, const Operand& from, const Operand& to, const Operand& fraction) {
    return compute(
        lanes, [](V a, V b, V f) { return lerp(a, b, f); }, from, to, fraction);
}

inline OperandXY transform(const Lanes& lanes, const Matrix& m, const OperandXY& v) {
    return {plus(lanes, times(lanes, m.xx, v.x), times(lanes, m.xy, v.y)),
            plus(lanes, times(lanes, m.yx, v.x), times(lanes, m.yy, v.y))};
}

// Vectors in the plane

struct Pair {
    V x;
    V y;

    HWY_INLINE Pair operator+(const Pair& other) const { return {x + other.x, y + other.y}; }
    HWY_INLINE Pair operator-(const Pair& other) const { return {x - other.x, y - other.y}; }
    HWY_INLINE Pair operator*(V factor) const { return {x * factor, y * factor}; }

    HWY_INLINE V dot(const Pair& other) const { return x * other.x + y * other.y; }
    /// Anything under a millionth is 0.
    HWY_INLINE V length() const { return hn::Sqrt(zero_if_negligible(dot(*this))); }
    /// Turned by 90 degrees, clockwise on screen.
    HWY_INLINE Pair across() const { return {splat(0) - y, x}; }
};

/// 0 where `divisor` is 0, or next to it. It must not be negative.
HWY_INLINE V divide_or_zero(V value, V divisor) {
    return hn::IfThenElseZero(divisor > splat(negligible), value / max(divisor, splat(negligible)));
}

HWY_INLINE Pair unit_or_zero(const Pair& vector) {
    return vector * divide_or_zero(splat(1), vector.length());
}

HWY_INLINE Pair unit_at(V degrees) {
    const Turn turn = sin_cos(degrees);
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
    /// For what could otherwise dwindle into denormals.
    HWY_INLINE void set_snapped(std::size_t i, const Pair& value) const {
        set(i, {zero_if_negligible(value.x), zero_if_negligible(value.y)});
    }
};

/// `formula(index, vectors...)`, which gives a Pair, for each particle.
template <class Formula, class... Operands>
HWY_INLINE OperandXY compute_pair(const Lanes& lanes, const Formula& formula, const Operands&... operands) {
    OperandXY result = {lanes.scratch.take(), lanes.scratch.take()};
    const PairColumn to = {result.x.column(), result.y.column()};
    for_each_vector_plainly(
        lanes, [to, formula](std::size_t i, auto... in) HWY_ATTR { to.set_snapped(i, formula(i, in...)); },
        operands...);
    return result;
}

inline OperandXY plus(const Lanes& lanes, const OperandXY& a, const OperandXY& b) {
    return {plus(lanes, a.x, b.x), plus(lanes, a.y, b.y)};
}

inline OperandXY times(const Lanes& lanes, const OperandXY& vector, const Operand& factor) {
    return {times(lanes, vector.x, factor), times(lanes, vector.y, factor)};
}

// Compaction

/// Moves the chosen lanes of a vector to its front, in order. Lanes past `count()` hold junk that differs by target.
/// Highway's own Compress builds its permutation anew for each column, or stores through a slow instruction.
class Compactor {
public:
    /// One for each lane.
    using Bits = std::uint16_t;

    static HWY_INLINE Bits as_bits(Mask mask) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(floats, mask, bytes.data());
        return static_cast<Bits>(lane_count > 8 ? bytes[0] | bytes[1] << 8U : bytes[0]);
    }

    HWY_INLINE explicit Compactor(Bits keep) : count_(hwy::PopCount(keep)), order_(order_for(keep)) {}
    HWY_INLINE explicit Compactor(Mask keep) : Compactor(as_bits(keep)) {}

    std::size_t count() const { return count_; }
    HWY_INLINE V operator()(V value) const { return order_(value); }
    HWY_INLINE U operator()(U value) const { return bits_of((*this)(from_bits(value))); }

private:
    // For each mask of eight bits, the positions of its set bits.
    static constexpr auto orders = [] {
        std::array<std::array<std::int32_t, 8>, 256> table{};
        for (unsigned mask = 0; mask < table.size(); ++mask) {
            std::size_t count = 0;
            for (std::int32_t lane = 0; lane < 8; ++lane) {
                if ((mask >> lane & 1U) != 0) {
                    table[mask][count++] = lane;
                }
            }
        }
        return table;
    }();

    static HWY_INLINE U order_for(Bits keep) {
        if constexpr (lane_count > 8) {
            const std::array<std::uint8_t, 8> bytes = {static_cast<std::uint8_t>(keep),
                                                       static_cast<std::uint8_t>(keep >> 8U)};
            return hn::BitCast(words, hn::Compress(hn::Iota(integers, 0), hn::LoadMaskBits(integers, bytes.data())));
        } else {
            return hn::BitCast(words, hn::LoadU(integers, orders[keep].data()));
        }
    }

    std::size_t count_;
    Permutation order_;
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
