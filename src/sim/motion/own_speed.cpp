#include "sim/storage/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/own_speed.cpp"
#include <hwy/foreach_target.h>

#include "sim/motion/own_speed-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// What slows a particle slows what its launch has still to add, or a falling `speed` would drive it backwards.
void weaken_launch(const Block& block, const Operand& factor) {
    for (const Column column : {Column::ahead_x, Column::aside_x}) {
        if (block.emitter.has(column) && !factor.is(1)) {
            const auto scale = [basis = pair_column(block, column)](std::size_t i, V by) {
                basis.set_snapped(i, basis[i] * by);
            };
            for_each_vector_plainly(block, scale, factor);
        }
    }
}

// The launch that the curves give, as parts of the `ahead` and `aside` columns.
OperandXY launch_at(const Step& step, float remaining) {
    const Emitter& emitter = step.block.emitter;
    const Evaluation then = step.moment(remaining);
    if (!emitter.has(Column::aside_x)) {
        return {evaluate(emitter.speed, then), 0};
    }
    return compute_pair(
        then, [](std::size_t, V speed, V direction) { return unit_at(direction) * speed; },
        evaluate(emitter.speed, then), evaluate(emitter.direction, then));
}

} // namespace

void clamp_speed(const Step& step) {
    const Block& block = step.block;
    const Operand left = block.scratch.take();
    const auto cut = [&, velocity = pair_column(block, Column::vx)](std::size_t i, V limit) {
        const V speed = velocity[i].length();
        const V factor = select(speed > limit, divide_or_zero(limit, speed), splat(1));
        velocity.set_snapped(i, velocity[i] * factor);
        store(left.column() + i, factor);
    };
    for_each_vector_plainly(block, cut, step.scaled(block.emitter.max_speed));
    weaken_launch(block, left);
}

void steer(Step& step) {
    const Block& block = step.block;
    weaken_launch(block, step.response.kept);
    const OperandXY change = plus(block, launch_at(step, 0), times(block, launch_at(step, 1), -1));
    const auto push = [ahead = pair_column(block, Column::ahead_x)](std::size_t i, V forward, V sideways, V aside_x,
                                                                    V aside_y, V first) {
        return (ahead[i] * forward + Pair{aside_x, aside_y} * sideways) * divide_or_zero(splat(1), first);
    };
    const OperandXY aside = block.pair(Column::aside_x);
    step.acceleration = plus(block, step.acceleration,
                             compute_pair(block, push, change.x, change.y, aside.x, aside.y, step.response.first));
}

void brake(Step& step) {
    const Block& block = step.block;
    const Emitter& emitter = block.emitter;
    const Operand left = block.scratch.take();
    const auto restrain = [&, position = pair_column(block, Column::x), velocity = pair_column(block, Column::vx)](
                              std::size_t i, V ax, V ay, V along, V limit, V kept, V first, V dt) {
        const Pair start = velocity[i];
        const Pair free = start * kept + Pair{ax, ay} * first;
        const V speed = free.length();
        const V wanted = speed + along * first;
        const V factor = divide_or_zero(min(max(wanted, splat(0)), limit), speed);
        store(left.column() + i, select(speed > splat(0), min(factor, splat(1)), splat(1)));

        // One that stops within the step covers less ground than slowing evenly to its end would.
        const V short_by = min(wanted, splat(0));
        const V unused = divide_or_zero(short_by, start.length() - short_by);
        position.set(i, position[i] + start * (unused * dt * splat(0.5F)));
        return Pair{ax, ay} + free * divide_or_zero(factor - splat(1), first);
    };
    const Operand along =
        plus(block, step.scaled(emitter.linear_acceleration), times(block, step.scaled(emitter.deceleration), -1));
    step.acceleration = compute_pair(block, restrain, step.acceleration.x, step.acceleration.y, along,
                                     emitter.def->max_speed ? step.scaled(emitter.max_speed) : 1e30F,
                                     step.response.kept, step.response.first, step.dt);
    weaken_launch(block, left);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
