// How the stages read and write what a particle stores. Compiled once for each target.

#if defined(MOTES_SIM_STORAGE_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_STORAGE_COLUMNS_INL
#undef MOTES_SIM_STORAGE_COLUMNS_INL
#else
#define MOTES_SIM_STORAGE_COLUMNS_INL
#endif

#include "sim/storage/block.hpp"
#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Ages are floats that count whole ticks, and cannot count past this.
inline constexpr float longest_life = 0x1p24F;

/// A life that is a whole number of ticks but for rounding, such as 0.3 s at 60 Hz, becomes exactly that.
HWY_INLINE V life_in_ticks(V seconds, float tick_rate) {
    const V ticks = clamp(seconds * splat(tick_rate), 0, longest_life);
    const V whole = floor(ticks + splat(0.5F));
    return select(abs(ticks - whole) <= ticks * splat(1e-6F), whole, ticks);
}

// Whether a particle was born mirrored lives in the lowest bit of its angle, which saves a column.

HWY_INLINE V store_angle(V degrees, U mirrored) {
    return from_bits((bits_of(degrees) & word(~1U)) | mirrored);
}
HWY_INLINE V degrees_of(V stored) {
    return from_bits(bits_of(stored) & word(~1U));
}
HWY_INLINE U mirrored_bit(V stored) {
    return bits_of(stored) & word(1);
}

/// `value`, or minus it if the particle is mirrored.
HWY_INLINE V clockwise(V stored_angle, V value) {
    return from_bits(bits_of(value) ^ hn::ShiftLeft<31>(bits_of(stored_angle)));
}

/// The stored angle after a rotation that is clockwise unless the particle is mirrored.
HWY_INLINE V rotate_by(V stored, V degrees) {
    return store_angle(degrees_of(stored) + clockwise(stored, degrees), mirrored_bit(stored));
}

/// `value`, but 0 for a particle that is touching a surface.
inline Operand if_free(const Block& block, const Operand& value) {
    const auto unless_touching = [](V own, V contact) { return hn::IfThenZeroElse(contact > splat(0), own); };
    return block.emitter.has(Column::contact) ? compute(block, unless_touching, value, block.column(Column::contact))
                                              : value;
}

/// How much of `seconds` of travel can be shown behind each particle. It reaches back no further than the birth, or the
/// latest bounce: it would stick through the wall.
inline Operand trailing_seconds(const Block& block, const CompiledValue& seconds, const Operand& age) {
    const auto since_turning = [rate = block.tick_rate](V wanted, V ticks, V turned) {
        return min(wanted, max(ticks - turned, splat(0)) / splat(rate));
    };
    return compute(block, since_turning, evaluate(seconds, block), age,
                   block.emitter.has(Column::contact) ? block.column(Column::hit_age) : 0);
}

/// `velocity`, unless that is too slow to have a direction.
HWY_INLINE Pair if_moving(const Pair& velocity, const Pair& otherwise) {
    const Mask moves = velocity.dot(velocity) > splat(1e-6F);
    return {select(moves, velocity.x, otherwise.x), select(moves, velocity.y, otherwise.y)};
}

/// The column of x, and that of y after it.
HWY_INLINE PairColumn pair_column(const Block& block, Column x) {
    return {block.columns[x], block.columns[after(x)]};
}

HWY_INLINE void assign(const Block& block, Column x, const OperandXY& value) {
    assign(block, block.columns[x], value.x);
    assign(block, block.columns[after(x)], value.y);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
