// The operations that act about a point. Compiled once for each target.

#if defined(MOTES_VM_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_FORCES_INL
#undef MOTES_VM_FORCES_INL
#else
#define MOTES_VM_FORCES_INL
#endif

#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The radial and the tangential acceleration. A particle that is exactly on the centre has no way to be pushed.
HWY_INLINE Pair op_push_from(V away_x, V away_y, V radial, V tangential, V angle) {
    const Pair away = unit_or_zero({away_x, away_y});
    return snapped(away * radial + away.across() * clockwise(angle, tangential));
}

/// The share of a force that is felt at the end of a vector from it.
HWY_INLINE V op_fall_off(V x, V y, V per_radius, V falloff) {
    const V d = zero_if_negligible(min(Pair{x, y}.length() * per_radius, splat(1e6F)));
    return select(is_case(falloff, Falloff::linear), max(splat(1) - d, splat(0)),
                  select(is_case(falloff, Falloff::none), as_flag(d < splat(1)), splat(1) / (splat(1) + d * d)));
}

/// Adds a pull toward a point to the acceleration.
HWY_INLINE Pair op_attract(V x, V y, V to_x, V to_y, V strength, V ax, V ay) {
    const Pair way = {to_x - x, to_y - y};
    return snapped(Pair{ax, ay} + way * divide_or_zero(strength, way.length()));
}

/// How fast a vector changes over a step in which it turns exactly, so that no circle grows or shrinks.
HWY_INLINE Pair op_circle(V x, V y, V degrees_per_second, V angle, V dt) {
    const Pair vector = {x, y};
    const Rotation half = sin_cos(clockwise(angle, degrees_per_second) * dt * splat(0.5F));
    return snapped((vector.across() * half.cos - vector * half.sin) * divide_or_zero(half.sin * splat(2), dt));
}

/// The new angle on an orbit of a given radius, and the velocity that takes a particle there.
HWY_INLINE Outputs<3> op_swing(V old_angle, V old_radius, V degrees_per_second, V radius, V dt) {
    const V turned = degrees_in(old_angle) + clockwise(old_angle, degrees_per_second * dt);
    const V angle = store_angle(turned - floor(turned / splat(360)) * splat(360), mirrored_bit(old_angle));
    const Pair change = unit_at(degrees_in(angle)) * radius - unit_at(degrees_in(old_angle)) * old_radius;
    const Pair velocity = snapped(change * divide_or_zero(splat(1), dt));
    return {angle, velocity.x, velocity.y};
}

HWY_INLINE V op_homing_share(V life_share, V start) {
    const V share = max(life_share - start, splat(0)) / (splat(1) - start);
    return zero_if_negligible(share * share);
}

/// The new position and flow. With a target that stands still, this comes to lerp(free path, target, share). It works
/// from where the particle is, so a target that jumps bends the path rather than breaks it.
HWY_INLINE Outputs<4> op_home(V x, V y, V flow_x, V flow_y, V previous_x, V previous_y, V target_x, V target_y,
                              V share_before, V share_after, V dt) {
    const Pair free = {x, y};
    const Pair previous = {previous_x, previous_y};
    const Pair target = {target_x, target_y};
    const V left = splat(1) - share_after;
    const Pair drawn =
        target + (previous - target) * divide_or_zero(left, splat(1) - share_before) + (free - previous) * left;
    const Pair now = choose(share_after > splat(0), drawn, free);
    const Pair flow = snapped(Pair{flow_x, flow_y} + (now - free) * divide_or_zero(splat(1), dt));
    return {snapped(now).x, snapped(now).y, flow.x, flow.y};
}

/// Ends a life at the moment that the step's path enters a circle, however fast it would have passed through. Gives the
/// life, and whether it has arrived.
HWY_INLINE Outputs<2> op_absorb(V life, V arrived, V previous_x, V previous_y, V x, V y, V center_x, V center_y,
                                V radius, V start_age, V end_age) {
    const Pair from = {previous_x - center_x, previous_y - center_y};
    const Pair way = {x - previous_x, y - previous_y};
    const V squared = way.dot(way);
    const V nearest = divide_or_zero(splat(0) - from.dot(way), squared);
    const auto room_at = [&](V share) {
        const Pair at = from + way * share;
        return zero_if_negligible(radius * radius - at.dot(at));
    };
    const V entry = clamp(nearest - sqrt(max(divide_or_zero(room_at(nearest), squared), splat(0))), 0, 1);
    const V moment = min(lerp(start_age, end_age, entry), end_age);
    const Mask is_caught =
        hn::And(hn::And(start_age >= splat(0), moment <= life), room_at(clamp(nearest, 0, 1)) >= splat(0));
    return {select(is_caught, moment, life), select(is_caught, splat(1), arrived)};
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
