// The operations that only newborns need. Compiled once for each target.

#if defined(MOTES_VM_BIRTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_BIRTH_INL
#undef MOTES_VM_BIRTH_INL
#else
#define MOTES_VM_BIRTH_INL
#endif

#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// A life that is a whole number of ticks but for rounding, such as 0.3 s at 60 Hz, becomes exactly that.
HWY_INLINE V life_in_ticks(V seconds, V tick_rate) {
    const V ticks = clamp(seconds * tick_rate, 0, longest_life);
    const V whole = floor(ticks + splat(0.5F));
    return select(abs(ticks - whole) <= ticks * splat(1e-6F), whole, ticks);
}

/// The life and the age of a particle that has `lived` so many ticks when the clock is `fraction` past a whole one.
HWY_INLINE Outputs<2> op_begin_life(V seconds, V tick_rate, V lived, V fraction) {
    const V life = life_in_ticks(seconds, tick_rate);
    const V age = lived - fraction;
    // If the death falls on a tick but for rounding, the age is nudged so that it will equal the life exactly.
    const V tied = life - floor(life - age + splat(0.5F));
    const Mask is_tie = hn::And(abs(tied - age) <= min(life * splat(1e-6F), splat(1e-4F)), tied > splat(0));
    return {life, select(is_tie, tied, age)};
}

/// What something was at the birth, if it changed evenly over the step.
HWY_INLINE V op_part_way(V start, V lived, V ticks, V change) {
    return start + change * (splat(1) - lived / ticks);
}

/// Where something was at the birth, from where it was `since` ticks before the end of the step.
HWY_INLINE Pair op_birth_place(V x, V y, V per_tick_x, V per_tick_y, V since, V lived) {
    return Pair{x, y} + Pair{per_tick_x, per_tick_y} * (since - lived);
}

/// The velocity of a point on something that moves, turns and grows about its origin.
HWY_INLINE Pair op_sweep(V vx, V vy, V x, V y, V origin_x, V origin_y, V spin, V growth) {
    const Pair arm = Pair{x, y} - Pair{origin_x, origin_y};
    return Pair{vx, vy} + arm.across() * spin + arm * growth;
}

/// How far a place moves between moments, from where it is at three. A jump on one side of the middle is left out.
HWY_INLINE Pair op_slope(V before_x, V before_y, V x, V y, V after_x, V after_y) {
    const Pair earlier = Pair{x, y} - Pair{before_x, before_y};
    const Pair later = Pair{after_x, after_y} - Pair{x, y};
    const V first = abs(earlier.x) + abs(earlier.y);
    const V second = abs(later.x) + abs(later.y);
    return choose(max(first, second) > min(first, second) * splat(2), choose(first < second, earlier, later),
                  (earlier + later) * splat(0.5F));
}

HWY_INLINE V op_scatter(V seed, V salt, V middle, V width) {
    return middle + width * random_offset(seed, salt);
}

/// The place of birth `rank` of `total` across a width, or `anywhere` if the total is 0.
HWY_INLINE V op_space_evenly(V anywhere, V middle, V width, V spacing, V rank, V total) {
    const V half = splat(0.5F);
    const V open = select(total > splat(1), divide_or_zero(rank, total - splat(1)) - half, splat(0));
    const V closed = divide_or_zero(rank + hn::IfThenElseZero(is_case(spacing, Spacing::middles), half), total) -
                     hn::IfThenZeroElse(is_case(spacing, Spacing::angle_about), half);
    const Mask is_angle = hn::Or(is_case(spacing, Spacing::angle), is_case(spacing, Spacing::angle_about));
    const Mask is_open = hn::Or(is_case(spacing, Spacing::ends), hn::And(is_angle, width < splat(360)));
    return select(total > splat(0), middle + width * select(is_open, open, closed), anywhere);
}

/// Even by area.
HWY_INLINE V op_radius_in_disc(V inner, V outer, V chance) {
    return sqrt(lerp(inner * inner, outer * outer, chance));
}

/// The point and the way out, clockwise from the top left corner. The bottom and left sides are the top and right ones,
/// turned half way round.
HWY_INLINE Outputs<4> op_point_on_box(V fraction, V width, V height) {
    const V half = splat(0.5F);
    const Mask is_far_half = fraction >= half;
    const V sign = select(is_far_half, splat(-1), splat(1));
    const V way = select(is_far_half, fraction - half, fraction) * splat(2) * (width + height);
    const V is_side = as_flag(way >= width);
    const Pair at = Pair{min(way, width) - width * half, max(way - width, splat(0)) - height * half} * sign;
    return {at.x, at.y, is_side * sign, (is_side - splat(1)) * sign};
}

/// The direction of a vector, or the other if it has none.
HWY_INLINE Pair op_unit_outward(V x, V y, V other_x, V other_y) {
    const Pair own = unit_or_zero({x, y});
    return snapped(choose(own.dot(own) > splat(0), own, {other_x, other_y}));
}

/// An angle along an instance's axes, as Column::angle stores it.
HWY_INLINE V op_orient(V degrees, V instance, V mirror) {
    return store_angle(instance + degrees * mirror, hn::ShiftRight<31>(bits_of(mirror)));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
