// The operations that age particles and integrate their motion. Compiled once for each target.

#if defined(MOTES_VM_MOTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_MOTION_INL
#undef MOTES_VM_MOTION_INL
#else
#define MOTES_VM_MOTION_INL
#endif

#include "vm/arithmetic-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// In ticks and in seconds. A newborn's is what it has `lived`, which is negative for any other.
HWY_INLINE Outputs<2> op_step_length(V usual_ticks, V lived, V tick_rate) {
    const V ticks = op_prefer(usual_ticks, lived);
    return {ticks, ticks / tick_rate};
}

/// The age in ticks, with `remaining` of the step still to go.
HWY_INLINE V op_age_at(V stored, V whole_ticks, V fraction, V ticks, V remaining) {
    return max(stored + whole_ticks + fraction - ticks * remaining, splat(0));
}

HWY_INLINE V op_share_of_life(V age, V life) {
    return select(age < life, age / life, splat(1));
}

/// Both of those in one pass.
HWY_INLINE V op_share_at(V stored, V whole_ticks, V fraction, V ticks, V remaining, V life) {
    return op_share_of_life(op_age_at(stored, whole_ticks, fraction, ticks, remaining), life);
}

/// -1 for a particle that was dead as the step began. One with no life at all is still born, and dies.
HWY_INLINE V op_age_at_start(V stored, V life, V start_fraction, V is_first) {
    const V then = hn::IfThenZeroElse(is_set(is_first), stored + start_fraction);
    const Mask is_alive = hn::Or(then < life, hn::And(is_set(is_first), then == life));
    return select(is_alive, max(then, splat(0)), splat(-1));
}

/// The factors of the exact solution of v' = a - drag * v over one step, as `travel` takes them.
HWY_INLINE Outputs<3> op_respond(V drag, V dt) {
    const Decay unit = decay(drag * dt);
    return {unit.left, unit.first * dt, unit.second * dt * dt};
}

/// A place along a line and to its right. The ends are exactly the line's. The last input is only there to
/// make the outputs columns, which those who read a look's place rely on.
HWY_INLINE Pair op_on_beam(V from_x, V from_y, V to_x, V to_y, V along, V across, V /*any_column*/) {
    const Pair from = {from_x, from_y};
    const Pair to = {to_x, to_y};
    const V rest = splat(1) - along;
    return from * rest + to * along + unit_or_zero(to - from).across() * (across * (splat(4) * along * rest));
}

/// The new position and velocity.
HWY_INLINE Outputs<4> op_travel(V x, V y, V vx, V vy, V ax, V ay, V flow_x, V flow_y, V kept, V first, V second, V dt) {
    const Pair old = {vx, vy};
    const Pair acceleration = {ax, ay};
    const Pair at = Pair{x, y} + (old * first + (acceleration * second + Pair{flow_x, flow_y} * dt));
    const Pair velocity = snapped(old * kept + acceleration * first);
    return {at.x, at.y, velocity.x, velocity.y};
}

/// Where a particle is after half the step, if its velocities stay as they are.
HWY_INLINE Pair op_coast(V x, V y, V vx, V vy, V flow_x, V flow_y, V dt) {
    return snapped(Pair{x, y} + (Pair{vx, vy} + Pair{flow_x, flow_y}) * (dt * splat(0.5F)));
}

/// Matter wakes once its push differs by more than a share from that under which it fell asleep. Gives its `calm`, and
/// the push to remember.
HWY_INLINE Outputs<3> op_keep_asleep(V calm, V old_x, V old_y, V push_x, V push_y, V tolerance) {
    const Pair old = {old_x, old_y};
    const Pair push = snapped({push_x, push_y});
    const Mask sleeps = calm >= splat(asleep);
    const Mask wakes = hn::And(sleeps, (push - old).dot(push - old) > old.dot(old) * (tolerance * tolerance));
    const Pair kept = choose(hn::AndNot(wakes, sleeps), old, push);
    return {hn::IfThenZeroElse(wakes, calm), kept.x, kept.y};
}

/// The new heading.
HWY_INLINE Pair op_aim(V vx, V vy, V flow_x, V flow_y, V heading_x, V heading_y) {
    return if_moving(Pair{vx, vy} + Pair{flow_x, flow_y}, {heading_x, heading_y});
}

/// The new velocity, and the share of the old that it is.
HWY_INLINE Outputs<3> op_clamp_speed(V vx, V vy, V limit) {
    const V speed = Pair{vx, vy}.length();
    const V factor = select(speed > limit, divide_or_zero(limit, speed), splat(1));
    const Pair velocity = snapped(Pair{vx, vy} * factor);
    return {velocity.x, velocity.y, factor};
}

/// Accelerates along the velocity, down to a standstill or up to a limit. Gives a corrected position, the whole
/// acceleration, and the share of the speed that is left.
HWY_INLINE Outputs<5> op_brake(V x, V y, V vx, V vy, V ax, V ay, V along, V limit, V kept, V first, V dt) {
    const Pair start = {vx, vy};
    const Pair free = start * kept + Pair{ax, ay} * first;
    const V speed = free.length();
    const V wanted = speed + along * first;
    const V factor = divide_or_zero(min(max(wanted, splat(0)), limit), speed);
    // One that stops within the step covers less ground than slowing evenly to its end would.
    const V short_by = min(wanted, splat(0));
    const V unused = divide_or_zero(short_by, start.length() - short_by);
    const Pair at = Pair{x, y} + start * (unused * dt * splat(0.5F));
    const Pair all = snapped(Pair{ax, ay} + free * divide_or_zero(factor - splat(1), first));
    return {at.x, at.y, all.x, all.y, select(speed > splat(0), min(factor, splat(1)), splat(1))};
}

HWY_INLINE Pair op_weaken(V x, V y, V factor) {
    return snapped(Pair{x, y} * factor);
}

/// The acceleration that changes the velocity by so much of `ahead` and of `aside`.
HWY_INLINE Pair op_steer(V ahead_x, V ahead_y, V aside_x, V aside_y, V forward, V sideways, V first) {
    return snapped((Pair{ahead_x, ahead_y} * forward + Pair{aside_x, aside_y} * sideways) *
                   divide_or_zero(splat(1), first));
}

/// One step of a random walk.
HWY_INLINE Pair op_jitter(V x, V y, V seed, V age, V per_second, V salt, V whole_ticks, V fraction, V dt) {
    // An old particle's age can be too coarse to tell slow steps apart, so the clock's fraction goes in separately.
    const U hash = mix(mix(bits_of(seed) ^ bits_of(salt) ^ mix(bits_of(fraction))) + bits_of(age + whole_ticks));
    return Pair{x, y} + Pair{bell(hash), bell(mix(hash))} * (per_second * sqrt(dt));
}

/// A wobble of amplitude 1, measured from where it was at the birth.
HWY_INLINE V op_sway(V ticks, V turns_per_tick, V phase, V at_birth) {
    // The whole turns of each era are taken out first, or after some hours no bits would be left for the rest.
    const auto past_whole = [](V turns) { return turns - floor(turns); };
    const V era = splat(4096);
    const V eras = floor(ticks * splat(1.0F / 4096));
    const V turns = past_whole(eras * past_whole(turns_per_tick * era)) + turns_per_tick * (ticks - eras * era);
    return sin_cos(past_whole(turns) * splat(360) + phase).sin - at_birth;
}

/// A hundred turns are taken out at a time, so that the angle never gets too large to add a small one to.
HWY_INLINE V op_spin(V stored, V degrees) {
    const V angle = degrees_in(stored) + clockwise(stored, degrees);
    return store_angle(angle - floor(angle * splat(1.0F / 36000) + splat(0.5F)) * splat(36000), mirrored_bit(stored));
}

/// How far a particle is from its copy on the tile about `middle`.
HWY_INLINE V op_whole_tiles(V at, V middle, V size, V is_wanted) {
    return floor((at - middle) / size + splat(0.5F)) * size * is_wanted;
}

/// From -0.5 to 0.5, and different in each step.
HWY_INLINE V op_swerve(V seed, V salt, V age) {
    return random_offset(from_bits(bits_of(seed) ^ mix(bits_of(age))), salt);
}

/// As SubEmitter::seed_for.
HWY_INLINE V op_child_seed(V parent_seed, V salt) {
    return from_bits(mix(mix(bits_of(parent_seed) ^ bits_of(salt))));
}

/// Whether the age may have passed a whole number over the rate. It errs on the safe side.
HWY_INLINE V op_child_is_due(V start_age, V end_age, V per_tick) {
    return as_flag(floor(end_age * per_tick * splat(1 + 1e-5F)) >= start_age * per_tick * splat(1 - 1e-5F));
}

/// Whether a particle has died in the step, or has `other_reasons`. One that was dropped has no events.
HWY_INLINE V op_has_event(V start_age, V end_age, V life, V other_reasons) {
    const Mask was_there = hn::And(start_age >= splat(0), life > splat(vacant));
    return as_flag(hn::And(was_there, hn::Or(end_age >= life, other_reasons > splat(0))));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
