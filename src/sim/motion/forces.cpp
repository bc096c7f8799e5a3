#include "sim/storage/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/forces.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

OperandXY center_of(const Step& step) {
    return step.block.emitter.has(Column::center_x) ? step.block.pair(Column::center_x)
                                                    : OperandXY{step.context.position.x, step.context.position.y};
}

OperandXY place_of(const Step& step, const ForceTarget& target) {
    const Block& block = step.block;
    const EmitterSpace& space = step.context.space;
    OperandXY place = {step.context.position.x, step.context.position.y};
    if (target.position) {
        const OperandXY back = {0 - space.origin.x, 0 - space.origin.y};
        place = transform(block, space.from_world, plus(block, evaluate(*target.position, block), back));
    }
    return plus(block, place, transform(block, step.context.own_axes, evaluate(target.offset, block)));
}

// Where its own velocity alone takes a particle in half the step.
HWY_INLINE Pair coasted(const Step& step, std::size_t i, V dt) {
    return pair_column(step.block, Column::x)[i] + pair_column(step.block, Column::vx)[i] * (dt * splat(0.5F));
}

// How fast `vector` changes over a step in which it turns exactly, so that no circle grows or shrinks.
HWY_INLINE Pair turning(const Pair& vector, V degrees_per_second, V dt) {
    const Rotation half = sin_cos(degrees_per_second * dt * splat(0.5F));
    return (vector.across() * half.cos - vector * half.sin) * divide_or_zero(half.sin * splat(2), dt);
}

void carry_round(Step& step, const OperandXY& center, const Operand& degrees_per_second) {
    const auto chord = [&](std::size_t i, V x, V y, V speed, V dt, V angle) {
        return turning(coasted(step, i, dt) - Pair{x, y}, clockwise(angle, speed), dt);
    };
    const Block& block = step.block;
    step.flow =
        plus(block, step.flow,
             compute_pair(block, chord, center.x, center.y, degrees_per_second, step.dt, block.column(Column::angle)));
}

// Without this, a particle that is pulled into a vortex would be flung out again by the velocity that it gained.
void rotate_velocity(Step& step, const Operand& degrees_per_second, OperandXY& mid_velocity) {
    const auto turn = [](std::size_t, V x, V y, V speed, V dt, V angle) {
        return turning({x, y}, clockwise(angle, speed), dt);
    };
    const Block& block = step.block;
    const OperandXY change = compute_pair(block, turn, mid_velocity.x, mid_velocity.y, degrees_per_second, step.dt,
                                          block.column(Column::angle));
    step.acceleration = plus(block, step.acceleration, change);
    mid_velocity = plus(block, mid_velocity, times(block, change, step.dt));
}

Operand per_radius(const Step& step, const Force& force) {
    return compute(
        step.block, [](V radius) { return splat(1) / max(radius, splat(1e-6F)); }, step.scaled(force.radius));
}

// The share of a force that is felt so many radii away.
HWY_INLINE V share_at(V radii, Falloff falloff) {
    const V d = zero_if_negligible(min(radii, splat(1e6F)));
    return falloff == Falloff::linear ? max(splat(1) - d, splat(0))
           : falloff == Falloff::none ? hn::IfThenElseZero(d < splat(1), splat(1))
                                      : splat(1) / (splat(1) + d * d);
}

// A vortex keeps a particle on its circle, but `halfway` is on a chord of that.
Operand share_of_vortex(const Step& step, const Force& force, const OperandXY& center) {
    if (!force.def->radius) {
        return 1;
    }
    Operand share = step.block.scratch.take();
    const auto fall_off = [&, falloff = force.def->falloff](std::size_t i, V x, V y, V per_pixel, V dt) {
        store(share.column() + i, share_at((coasted(step, i, dt) - Pair{x, y}).length() * per_pixel, falloff));
    };
    for_each_vector_plainly(step.block, fall_off, center.x, center.y, per_radius(step, force), step.dt);
    return share;
}

// A particle that is exactly on the centre has no way to be pushed, and is left alone.
void push_from(Step& step, const OperandXY& center, const Operand& radial, const Operand& tangential) {
    const auto push = [](std::size_t, V x, V y, V from_x, V from_y, V out, V round, V angle) {
        const Pair away = unit_or_zero({x - from_x, y - from_y});
        return away * out + away.across() * clockwise(angle, round);
    };
    const Block& block = step.block;
    step.acceleration = plus(block, step.acceleration,
                             compute_pair(block, push, step.halfway.x, step.halfway.y, center.x, center.y, radial,
                                          tangential, block.column(Column::angle)));
}

void attract(Step& step, const Force& force) {
    const auto pull = [falloff = force.def->falloff, has_radius = force.def->radius.has_value()](
                          std::size_t, V x, V y, V to_x, V to_y, V strength, V per_pixel, V ax, V ay) {
        const Pair way = {to_x - x, to_y - y};
        const V distance = way.length();
        const V felt = has_radius ? strength * share_at(distance * per_pixel, falloff) : strength;
        return Pair{ax, ay} + way * divide_or_zero(felt, distance);
    };
    const OperandXY center = place_of(step, force.target);
    step.acceleration =
        compute_pair(step.block, pull, step.halfway.x, step.halfway.y, center.x, center.y, step.scaled(force.strength),
                     per_radius(step, force), step.acceleration.x, step.acceleration.y);
}

} // namespace

void find_halfway(Step& step) {
    const Block& block = step.block;
    // This step's flow is still being added up, and the last one's is near enough.
    const OperandXY flow = block.emitter.has(Column::flow_x) ? block.pair(Column::flow_x) : step.flow;
    const auto go = [position = pair_column(block, Column::x),
                     velocity = pair_column(block, Column::vx)](std::size_t i, V x, V y, V dt) {
        return position[i] + (velocity[i] + Pair{x, y}) * (dt * splat(0.5F));
    };
    step.halfway = compute_pair(block, go, flow.x, flow.y, step.dt);
}

void accelerate_radially(Step& step) {
    const Emitter& emitter = step.block.emitter;
    push_from(step, center_of(step), step.scaled(emitter.radial_acceleration),
              step.scaled(emitter.tangential_acceleration));
}

void orbit(Step& step) {
    carry_round(step, center_of(step), evaluate(step.block.emitter.orbit_speed, step.block));
}

void orbit_at_radius(Step& step) {
    const Block& block = step.block;
    const auto swing = [angles = step.column(Column::orbit_angle),
                        radii = step.column(Column::orbit_radius)](std::size_t i, V speed, V radius, V dt) {
        const V old_angle = load(angles + i);
        const V turned = degrees_of(old_angle) + clockwise(old_angle, speed * dt);
        const V angle = store_angle(turned - floor(turned / splat(360)) * splat(360), mirrored_bit(old_angle));
        const Pair change = unit_at(degrees_of(angle)) * radius - unit_at(degrees_of(old_angle)) * load(radii + i);
        store(angles + i, angle);
        store(radii + i, radius);
        return change * divide_or_zero(splat(1), dt);
    };
    const Operand radius = times(block, evaluate(block.emitter.orbit_radius, step.moment(0)), step.context.scale);
    const OperandXY round = compute_pair(block, swing, evaluate(block.emitter.orbit_speed, block), radius, step.dt);
    const OperandXY squash = evaluate(block.emitter.orbit_scale, block);
    step.flow = plus(block, step.flow, OperandXY{times(block, round.x, squash.x), times(block, round.y, squash.y)});
}

void apply_forces(Step& step) {
    const Block& block = step.block;
    for (const Force& force : block.emitter.forces) {
        switch (force.def->type) {
        case ForceType::attractor: attract(step, force); break;
        case ForceType::vortex: break; // It reads the sum of the accelerations.
        }
    }
    OperandXY mid_velocity;
    for (const Force& force : block.emitter.forces) {
        if (force.def->type == ForceType::vortex) {
            if (!mid_velocity.x.varies()) {
                mid_velocity =
                    plus(block, block.pair(Column::vx), times(block, step.acceleration, times(block, step.dt, 0.5F)));
            }
            const OperandXY center = place_of(step, force.target);
            const Operand speed =
                times(block, evaluate(force.angular_speed, block), share_of_vortex(step, force, center));
            carry_round(step, center, speed);
            rotate_velocity(step, speed, mid_velocity);
        }
    }
}

Operand homing_share(const Step& step, float remaining) {
    const auto ease_in = [](V lived, V start) {
        const V share = max(lived - start, splat(0)) / (splat(1) - start);
        return zero_if_negligible(share * share);
    };
    return compute(step.block, ease_in, step.share_of(step.block.column(Column::life), remaining),
                   evaluate(step.block.emitter.homing_start, step.block));
}

// With a target that stands still, this comes to lerp(free path, target, share). It works from where the particle is,
// so a target that jumps bends the path rather than breaks it.
void home(const Step& step) {
    const Block& block = step.block;
    const auto draw_in = [position = pair_column(block, Column::x), previous = pair_column(block, Column::previous_x),
                          flow = pair_column(block, Column::flow_x)](std::size_t i, V x, V y, V before, V after, V dt) {
        const Pair target = {x, y};
        const V left = splat(1) - after;
        const Pair drawn = target + (previous[i] - target) * divide_or_zero(left, splat(1) - before) +
                           (position[i] - previous[i]) * left;
        const Mask is_homing = after > splat(0);
        const Pair now = {select(is_homing, drawn.x, position[i].x), select(is_homing, drawn.y, position[i].y)};
        flow.set_snapped(i, flow[i] + (now - position[i]) * divide_or_zero(splat(1), dt));
        position.set_snapped(i, now);
    };
    const OperandXY target = place_of(step, block.emitter.home);
    for_each_vector_plainly(block, draw_in, target.x, target.y, homing_share(step, 1), homing_share(step, 0), step.dt);
}

// Ends a life at the moment that the step's path enters the circle, however fast it would have passed through.
void absorb(const Step& step) {
    const Block& block = step.block;
    const auto catch_in = [position = pair_column(block, Column::x), previous = pair_column(block, Column::previous_x),
                           lives = step.column(Column::life),
                           arrived = step.column(Column::arrived)](std::size_t i, V x, V y, V radius, V start, V end) {
        const Pair from = previous[i] - Pair{x, y};
        const Pair way = position[i] - previous[i];
        const V squared = way.dot(way);
        const V nearest = divide_or_zero(splat(0) - from.dot(way), squared);
        const auto room_at = [&](V share) {
            const Pair at = from + way * share;
            return zero_if_negligible(radius * radius - at.dot(at));
        };
        const V entry = clamp(nearest - hn::Sqrt(max(divide_or_zero(room_at(nearest), squared), splat(0))), 0, 1);
        const V moment = min(lerp(start, end, entry), end);
        const Mask is_caught =
            hn::And(hn::And(start >= splat(0), moment <= load(lives + i)), room_at(clamp(nearest, 0, 1)) >= splat(0));
        store(lives + i, select(is_caught, moment, load(lives + i)));
        if (arrived != nullptr) {
            store(arrived + i, select(is_caught, splat(1), load(arrived + i)));
        }
    };
    for (const Force& force : block.emitter.forces) {
        if (force.def->absorb) {
            const OperandXY center = place_of(step, force.target);
            for_each_vector_plainly(block, catch_in, center.x, center.y, step.scaled(force.absorb), step.start_age(),
                                    step.age(0));
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
