// The operations that find when a particle crosses the edge of a zone. Compiled once for each target.

#if defined(MOTES_VM_ZONES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_ZONES_INL
#undef MOTES_VM_ZONES_INL
#else
#define MOTES_VM_ZONES_INL
#endif

#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The shares of a step at which the line through it enters a shape and leaves it. If it misses, it leaves first.
using Passage = Outputs<2>;

/// For a particle that does not move.
HWY_INLINE Passage passage_at_rest(Mask is_inside) {
    const V entry = select(is_inside, splat(-2), splat(2));
    return {entry, splat(0) - entry};
}

/// The circle is about the origin.
HWY_INLINE Passage op_cross_circle(V from_x, V from_y, V to_x, V to_y, V radius) {
    const Pair from = {from_x, from_y};
    const Pair way = Pair{to_x, to_y} - from;
    const V squared = way.dot(way);
    const V nearest = divide_or_zero(splat(0) - from.dot(way), squared);
    const Pair at = from + way * nearest;
    const V room = zero_if_negligible(radius * radius - at.dot(at));
    const V half = sqrt(max(divide_or_zero(room, squared), splat(0)));
    const Mask crosses = hn::And(squared > splat(negligible), room >= splat(0));
    const Passage otherwise = passage_at_rest(room >= splat(0));
    return {select(crosses, nearest - half, otherwise[0]), select(crosses, nearest + half, otherwise[1])};
}

/// The box is about the origin, and upright.
HWY_INLINE Passage op_cross_box(V from_x, V from_y, V to_x, V to_y, V width, V height) {
    const auto cross_band = [](V from, V to, V breadth) MOTES_INLINE_LAMBDA {
        const V speed = abs(to - from);
        const V behind = select(to < from, from, splat(0) - from);
        const V half = breadth * splat(0.5F);
        const Passage otherwise = passage_at_rest(abs(from) <= half);
        const Mask moves = speed > splat(negligible);
        return Passage{select(moves, divide_or_zero(behind - half, speed), otherwise[0]),
                       select(moves, divide_or_zero(behind + half, speed), otherwise[1])};
    };
    const Passage across = cross_band(from_x, to_x, width);
    const Passage down = cross_band(from_y, to_y, height);
    return {max(across[0], down[0]), min(across[1], down[1])};
}

/// The life, cut short at the first moment of the step at which the particle is on the side that kills.
HWY_INLINE V op_die_in_zone(V life, V entry, V exit, V start_age, V end_age, V kills_inside) {
    const V first = max(entry, splat(0));
    const Mask starts_inside = hn::And(entry <= splat(0), exit >= splat(0));
    const V share = select(is_set(kills_inside), select(first <= exit, first, splat(2)),
                           hn::IfThenElseZero(starts_inside, select(exit < splat(1), exit, splat(2))));
    const V moment = min(lerp(start_age, end_age, min(share, splat(1))), end_age);
    return select(hn::And(hn::And(share <= splat(1), start_age >= splat(0)), moment < life), moment, life);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
