// The stages that move particles through one step: first those that find the forces, then those that apply them.
#include "sim/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

struct Step {
    Block& block;
    const StepFrame& frame;
    Operand ticks;
    Operand dt;
    OperandXY acceleration = {};
    OperandXY drift = {};
    Operand drag = {};

    float* column(Column which) const { return block.columns[which]; }

    // Each particle's age in ticks, with `remaining` of the step still to go.
    Operand age(float remaining) const {
        const auto back = [remaining, whole = frame.whole_ticks, part = frame.fraction](V stored, V length) {
            return max(stored + splat(whole) + splat(part) - length * splat(remaining), splat(0));
        };
        return compute(block, back, block.column(Column::age), ticks);
    }

    // Makes curves over life read at that age.
    void read_curves_at(const Operand& age) const {
        block.life_fraction = compute(
            block, [](V now, V life) { return clamp(now / life, 0, 1); }, age, block.column(Column::life));
    }

    OperandXY along_world_axes(const QuantityXY& vector) const {
        return transform(block, frame.axes, evaluate(vector, block));
    }
};

void remember(const Step& step) {
    assign(step.block, step.column(Column::previous_x), step.block.column(Column::x));
    assign(step.block, step.column(Column::previous_y), step.block.column(Column::y));
}

// The exact solution of v' = a - drag * v over one step is linear in v and a. These are its factors.
struct Response {
    Operand kept;   // New velocity for each unit of old velocity.
    Operand first;  // Distance for each unit of old velocity, and new velocity for each unit of acceleration.
    Operand second; // Distance for each unit of acceleration.
};

Response response(const Step& step) {
    const auto factors = [](V drag, V dt) {
        const Decay unit = decay(drag * dt);
        return Decay{unit.left, unit.first * dt, unit.second * dt * dt};
    };
    if (!step.drag.varies() && !step.dt.varies()) {
        const Decay all = factors(splat(step.drag.constant()), splat(step.dt.constant()));
        return {hn::GetLane(all.left), hn::GetLane(all.first), hn::GetLane(all.second)};
    }
    Response result = {step.block.scratch.take(), step.block.scratch.take(), step.block.scratch.take()};
    const auto fill = [&](std::size_t i, V drag, V dt) {
        const Decay each = factors(drag, dt);
        store(result.kept.column() + i, each.left);
        store(result.first.column() + i, each.first);
        store(result.second.column() + i, each.second);
    };
    for_each_vector(step.block, fill, step.drag, step.dt);
    return result;
}

// How one axis changes in a step, apart from what its velocity does.
struct Gain {
    Operand velocity;
    Operand distance;
};

void travel(const Step& step) {
    const Block& block = step.block;
    const Response factors = response(step);
    const auto gain = [&](const Operand& acceleration, const Operand& drift) {
        return Gain{times(block, acceleration, factors.first),
                    plus(block, times(block, acceleration, factors.second), times(block, drift, step.dt))};
    };
    const Gain in_x = gain(step.acceleration.x, step.drift.x);
    const Gain in_y = gain(step.acceleration.y, step.drift.y);
    const auto integrate = [x = step.column(Column::x), y = step.column(Column::y), vx = step.column(Column::vx),
                            vy = step.column(Column::vy)](std::size_t i, V kept, V first, V more_vx, V more_x,
                                                          V more_vy, V more_y) MOTES_INLINE_LAMBDA {
        const V old_vx = load(vx + i);
        const V old_vy = load(vy + i);
        store(x + i, load(x + i) + (old_vx * first + more_x));
        store(y + i, load(y + i) + (old_vy * first + more_y));
        store(vx + i, zero_if_negligible(old_vx * kept + more_vx));
        store(vy + i, zero_if_negligible(old_vy * kept + more_vy));
    };
    for_each_vector(block, integrate, factors.kept, factors.first, in_x.velocity, in_x.distance, in_y.velocity,
                    in_y.distance);
}

void jitter(const Step& step) {
    const Block& block = step.block;
    const auto grow_with_time = [scale = step.frame.scale](V per_second, V dt) {
        return per_second * splat(scale) * hn::Sqrt(dt);
    };
    const Operand deviation = compute(block, grow_with_time, evaluate(block.emitter.jitter, block), step.dt);
    // An old particle's age can be too coarse to tell slow steps apart, so the clock's fraction goes in separately.
    const std::uint32_t salt = block.emitter.walk_salt ^ detail::mix(bit_copy<std::uint32_t>(step.frame.fraction));
    const auto walk = [salt, whole = step.frame.whole_ticks, x = step.column(Column::x),
                       y = step.column(Column::y)](std::size_t i, V key, V age, V size) {
        const U hash = mix(mix(bits_of(key) ^ word(salt)) + bits_of(age + splat(whole)));
        store(x + i, load(x + i) + size * bell(hash));
        store(y + i, load(y + i) + size * bell(mix(hash)));
    };
    for_each_vector(block, walk, block.key, block.column(Column::age), deviation);
}

// The displacement with `remaining` of the step still to go.
OperandXY sway(const Step& step, float remaining) {
    const Block& block = step.block;
    const Emitter& emitter = block.emitter;
    const Operand age = step.age(remaining);
    step.read_curves_at(age);
    const Operand phase = evaluate(emitter.wobble_phase, block);
    const Operand start = compute(
        block, [](V degrees) { return sin_cos(degrees).sin; }, phase);
    const auto wave = [rate = block.tick_rate](V ticks, V frequency, V degrees, V at_birth) {
        const V turns = frequency * (ticks / splat(rate));
        return sin_cos((turns - floor(turns)) * splat(360) + degrees).sin - at_birth;
    };
    const Operand unit = compute(block, wave, age, evaluate(emitter.wobble_frequency, block), phase, start);
    const OperandXY amplitude = step.along_world_axes(emitter.wobble_amplitude);
    return {times(block, amplitude.x, unit), times(block, amplitude.y, unit)};
}

void wobble(const Step& step) {
    const Operand mid_life = step.block.life_fraction;
    const OperandXY before = sway(step, 1);
    const OperandXY after = sway(step, 0);
    step.block.life_fraction = mid_life;
    const auto displace = [](V position, V from, V to) { return position + (to - from); };
    update(step.block, step.column(Column::x), displace, before.x, after.x);
    update(step.block, step.column(Column::y), displace, before.y, after.y);
}

void spin(const Step& step) {
    const Operand degrees = times(step.block, evaluate(step.block.emitter.spin, step.block), step.dt);
    update(
        step.block, step.column(Column::angle), [](V stored, V turn) { return turn_by(stored, turn); }, degrees);
}

void wrap(const Step& step) {
    const auto along = [&](float* position, float* previous, float centre, float size) {
        if (size == 0) {
            return;
        }
        for_each_vector(step.block, [=](std::size_t i) {
            const V shift = floor((load(position + i) - splat(centre)) / splat(size) + splat(0.5F)) * splat(size);
            store(position + i, load(position + i) - shift);
            if (previous != nullptr) {
                store(previous + i, load(previous + i) - shift);
            }
        });
    };
    const Vec2 size = tile_size(step.block.emitter, step.frame.scale);
    along(step.column(Column::x), step.column(Column::previous_x), step.frame.tile_centre.x, size.x);
    along(step.column(Column::y), step.column(Column::previous_y), step.frame.tile_centre.y, size.y);
}

} // namespace

void motion_stages(Block& block, const StepFrame& frame, const Operand& ticks, std::size_t particles) {
    const Emitter& emitter = block.emitter;
    const auto to_seconds = [rate = block.tick_rate](V length) { return length / splat(rate); };
    Step step = {block, frame, ticks, compute(block, to_seconds, ticks)};
    for (const ForceStage stage : emitter.force) {
        switch (stage) {
        case ForceStage::remember: remember(step); break;
        case ForceStage::custom: run_custom_motion(block, frame.instance, step.age(1), step.dt, particles); break;
        case ForceStage::mid_life: step.read_curves_at(step.age(0.5F)); break;
        case ForceStage::gravity: step.acceleration = step.along_world_axes(emitter.gravity); break;
        case ForceStage::drag: step.drag = evaluate(emitter.drag, block); break;
        case ForceStage::drift: step.drift = step.along_world_axes(emitter.drift); break;
        }
    }
    for (const IntegrateStage stage : emitter.integrate) {
        switch (stage) {
        case IntegrateStage::travel: travel(step); break;
        case IntegrateStage::jitter: jitter(step); break;
        case IntegrateStage::wobble: wobble(step); break;
        case IntegrateStage::spin: spin(step); break;
        case IntegrateStage::wrap: wrap(step); break;
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void run_motion_stages(Block& block, const StepFrame& frame, const Operand& step, std::size_t particles) {
    MOTES_FOR_TARGET(motion_stages, block.target)(block, frame, step, particles);
}

} // namespace motes::detail
#endif
