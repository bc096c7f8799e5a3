// Applying a formula to each particle of a block, with operands that are constants or columns.

#if defined(MOTES_SIMD_LOOPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_LOOPS_INL
#undef MOTES_SIMD_LOOPS_INL
#else
#define MOTES_SIMD_LOOPS_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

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

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
