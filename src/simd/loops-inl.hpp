// Looping over the vectors of a block. Compiled once for each target.

#if defined(MOTES_SIMD_LOOPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_LOOPS_INL
#undef MOTES_SIMD_LOOPS_INL
#else
#define MOTES_SIMD_LOOPS_INL
#endif

#include "simd/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

struct ColumnReader {
    HWY_INLINE explicit ColumnReader(const Operand& operand) : column(operand.cells) {}
    HWY_INLINE V operator()(std::size_t index) const { return load(column + index); }

    const float* column;
};

struct ConstantReader {
    HWY_INLINE explicit ConstantReader(const Operand& operand) : constant(load(operand.cells)) {}
    HWY_INLINE V operator()(std::size_t /*index*/) const { return constant; }

    V constant;
};

/// Reads either kind of Operand without a branch.
struct Reader {
    HWY_INLINE explicit Reader(const Operand& either) : operand(either) {}
    HWY_INLINE V operator()(std::size_t index) const { return load(operand.cells + (index & operand.index_mask)); }

    Operand operand;
};

/// Calls `body(index, read(index)...)` for each vector: if `unrolled`, two at a time where a block is sure to hold
/// them.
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

/// A bit for each lane.
HWY_INLINE std::uint32_t lane_bits(Mask mask) {
#if HWY_TARGET == HWY_WASM // Highway 1.0 does not use the instruction that there is for this.
    return wasm_i32x4_bitmask(mask.raw);
#else
    std::array<std::uint8_t, 8> packed{};
    hn::StoreMaskBits(floats, mask, packed.data());
    return lane_count > 8 ? packed[0] | packed[1] << 8U : packed[0];
#endif
}

/// A bit for each of the max_lanes slots from `first` on, from `test(index)` for each vector.
template <class Test>
HWY_INLINE std::uint32_t group_bits(std::size_t first, const Test& test) {
    std::uint32_t bits = 0;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < max_lanes; lane += lane_count) {
        bits |= lane_bits(test(first + lane)) << lane;
    }
    return bits;
}

/// The lowest `count` of a group's bits, or all if there are more.
HWY_INLINE std::uint32_t low_bits(std::size_t count) {
    return (1U << std::min(count, max_lanes)) - 1;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
