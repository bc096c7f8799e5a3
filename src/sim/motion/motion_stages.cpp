#include "sim/motion/motion_stages.hpp"

#include "sim/motion/custom_motion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/motion_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/collide-inl.hpp"
#include "sim/motion/forces-inl.hpp"
#include "sim/motion/own_speed-inl.hpp"
#include "sim/motion/turbulence-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

OperandXY along_world_axes(const Step& step, const CompiledVector& vector) {
    return transform(step.block, step.context.axes, evaluate(vector, step.block));
}

void begin_record(const Step& step) {
    const Block& block = step.block;
    assign(block, step.column(Column::start_age), step.start_age());
    assign(block, step.column(Column::start_life), block.column(Column::life));
    assign(block, Column::start_vx, block.pair(Column::vx));
    for (const Column flag : {Column::arrived, Column::hit_what}) {
        if (step.column(flag) != nullptr) {
            assign(block, step.column(flag), 0);
        }
    }
}

void apply_wind(Step& step) {
    const OperandXY wind = {step.context.wind.x, step.context.wind.y};
    step.flow = plus(step.block, step.flow, times(step.block, wind, evaluate(step.block.emitter.wind, step.block)));
}

// A particle that stops must go on pointing the way it went.
void aim(const Step& step) {
    const auto keep = [own = pair_column(step.block, Column::vx),
                       heading = pair_column(step.block, Column::heading_x)](std::size_t i, V flow_x, V flow_y) {
        heading.set(i, if_moving(own[i] + Pair{flow_x, flow_y}, heading[i]));
    };
    for_each_vector_plainly(step.block, keep, step.flow.x, step.flow.y);
}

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

void travel(const Step& step) {
    const Block& block = step.block;
    const Response& factors = step.response;
    const auto integrate = [position = pair_column(block, Column::x), velocity = pair_column(block, Column::vx)](
                               std::size_t i, V kept, V first, V second, V dt, V ax, V ay, V flow_x,
                               V flow_y) MOTES_INLINE_LAMBDA {
        const Pair acceleration = {ax, ay};
        const Pair old = velocity[i];
        position.set(i, position[i] + (old * first + (acceleration * second + Pair{flow_x, flow_y} * dt)));
        velocity.set_snapped(i, old * kept + acceleration * first);
    };
    for_each_vector(block, integrate, factors.kept, factors.first, factors.second, step.dt, step.acceleration.x,
                    step.acceleration.y, step.flow.x, step.flow.y);
}

void jitter(const Step& step) {
    const Block& block = step.block;
    const auto grow_with_time = [scale = step.context.scale](V per_second, V dt) {
        return per_second * splat(scale) * hn::Sqrt(dt);
    };
    const Operand deviation =
        compute(block, grow_with_time, if_free(step.block, evaluate(block.emitter.jitter, block)), step.dt);
    // An old particle's age can be too coarse to tell slow steps apart, so the clock's fraction goes in separately.
    const std::uint32_t salt = block.emitter.walk_salt ^ detail::mix(bit_copy<std::uint32_t>(step.context.fraction));
    const auto walk = [salt, whole = step.context.whole_ticks, x = step.column(Column::x),
                       y = step.column(Column::y)](std::size_t i, V seed, V age, V size) {
        const U hash = mix(mix(bits_of(seed) ^ word(salt)) + bits_of(age + splat(whole)));
        store(x + i, load(x + i) + size * bell(hash));
        store(y + i, load(y + i) + size * bell(mix(hash)));
    };
    for_each_vector(block, walk, block.seed, block.column(Column::age), deviation);
}

// The displacement with `remaining` of the step still to go.
OperandXY sway(const Step& step, float remaining) {
    const Evaluation block = step.moment(remaining);
    const Emitter& emitter = step.block.emitter;
    const Operand phase = evaluate(emitter.wobble_phase, block);
    const Operand start = compute(
        block, [](V degrees) { return sin_cos(degrees).sin; }, phase);
    const auto oscillate = [rate = step.block.tick_rate](V ticks, V frequency, V degrees, V at_birth) {
        // The whole turns of each era are taken out first, or after some hours no bits would be left for the rest.
        const auto past_whole = [](V turns) { return turns - floor(turns); };
        const V era = splat(4096);
        const V eras = floor(ticks * splat(1.0F / 4096));
        const V per_tick = frequency / splat(rate);
        const V turns = past_whole(eras * past_whole(per_tick * era)) + per_tick * (ticks - eras * era);
        return sin_cos(past_whole(turns) * splat(360) + degrees).sin - at_birth;
    };
    const Operand unit =
        compute(block, oscillate, step.age(remaining), evaluate(emitter.wobble_frequency, block), phase, start);
    return times(block, transform(block, step.context.axes, evaluate(emitter.wobble_amplitude, block)),
                 if_free(step.block, unit));
}

void wobble(const Step& step) {
    const OperandXY before = sway(step, 1);
    const OperandXY after = sway(step, 0);
    const auto displace = [](V position, V from, V to) { return position + (to - from); };
    update(step.block, step.column(Column::x), displace, before.x, after.x);
    update(step.block, step.column(Column::y), displace, before.y, after.y);
}

void spin(const Step& step) {
    const Operand degrees =
        times(step.block, if_free(step.block, evaluate(step.block.emitter.spin, step.block)), step.dt);
    // A hundred turns are taken out at a time, so that the angle never gets too large to add a small one to.
    const auto spun = [hundred_turns = splat(36000)](V stored, V turn) {
        const V angle = degrees_of(stored) + clockwise(stored, turn);
        return store_angle(angle - floor(angle * splat(1.0F / 36000) + splat(0.5F)) * hundred_turns,
                           mirrored_bit(stored));
    };
    update(step.block, step.column(Column::angle), spun, degrees);
}

// Shifts those that have left the tile back onto it, with the places that they remember. Returns how far, along both
// axes together, if `tells`.
Operand shift_onto_tile(const Step& step, const Operand& is_wanted, bool tells) {
    const Block& block = step.block;
    Operand total;
    const auto along = [&](bool is_y, float middle, float size) {
        if (size == 0) {
            return;
        }
        const auto whole_tiles = [=](V at, V wanted) {
            return floor((at - splat(middle)) / splat(size) + splat(0.5F)) * splat(size) * wanted;
        };
        const Operand shift = compute(block, whole_tiles, block.column(is_y ? Column::y : Column::x), is_wanted);
        for (const Column x : place_columns) {
            const Column column = is_y ? after(x) : x;
            if (step.column(column) != nullptr) {
                update(
                    block, step.column(column), [](V at, V by) { return at - by; }, shift);
            }
        }
        if (tells) {
            total = compute(
                block, [](V sum, V by) { return sum + abs(by); }, total, shift);
        }
    };
    const Vec2 size = tile_size(block.emitter, step.context.scale);
    along(false, step.context.position.x, size.x);
    along(true, step.context.position.y, size.y);
    return total;
}

// Births fall on a copy of the tile where the instance was played, but it is the one about it that meets the world.
void enter(const Step& step) {
    if (step.context.is_first) {
        shift_onto_tile(step, 1, false);
    }
}

void wrap(const Step& step) {
    if (!step.block.emitter.def->collision) {
        shift_onto_tile(step, 1, false);
        return;
    }
    // One that has just died stays where that happened.
    const auto one_if_alive = [](V age, V life) { return hn::IfThenElseZero(age < life, splat(1)); };
    const Operand is_alive = compute(step.block, one_if_alive, step.age(0), step.block.column(Column::life));
    take_shelter(step, shift_onto_tile(step, is_alive, true));
}

} // namespace

void motion_stages(Block& block, const StepContext& context, const Operand& ticks, std::size_t particles) {
    const Emitter& emitter = block.emitter;
    const auto to_seconds = [rate = block.tick_rate](V length) { return length / splat(rate); };
    Step step = {block, context, ticks, compute(block, to_seconds, ticks)};
    for (const ForceStage stage : emitter.force_stages) {
        switch (stage) {
        case ForceStage::enter: enter(step); break;
        case ForceStage::remember: assign(block, Column::previous_x, block.pair(Column::x)); break;
        case ForceStage::begin_record: begin_record(step); break;
        case ForceStage::custom: run_custom_motion(block, context.instance, step.age(1), step.dt, particles); break;
        case ForceStage::mid_life: block.life_fraction = step.life_fraction(0.5F); break;
        case ForceStage::gravity: step.acceleration = along_world_axes(step, emitter.gravity); break;
        case ForceStage::drag: step.drag = evaluate(emitter.drag, block); break;
        case ForceStage::drift: step.flow = along_world_axes(step, emitter.drift); break;
        case ForceStage::wind: apply_wind(step); break;
        case ForceStage::halfway: find_halfway(step); break;
        case ForceStage::radial: accelerate_radially(step); break;
        case ForceStage::orbit: orbit(step); break;
        case ForceStage::orbit_at_radius: orbit_at_radius(step); break;
        case ForceStage::forces: apply_forces(step); break;
        case ForceStage::turbulence: apply_turbulence(step); break;
        case ForceStage::keep_flow: assign(block, Column::flow_x, step.flow); break;
        }
    }
    step.response = response(step);
    for (const IntegrateStage stage : emitter.integrate_stages) {
        switch (stage) {
        case IntegrateStage::aim: aim(step); break;
        case IntegrateStage::clamp_speed: clamp_speed(step); break;
        case IntegrateStage::steer: steer(step); break;
        case IntegrateStage::brake: brake(step); break;
        case IntegrateStage::travel: travel(step); break;
        case IntegrateStage::jitter: jitter(step); break;
        case IntegrateStage::wobble: wobble(step); break;
        case IntegrateStage::spin: spin(step); break;
        case IntegrateStage::collide: collide(step); break;
        case IntegrateStage::home: home(step); break;
        case IntegrateStage::absorb: absorb(step); break;
        case IntegrateStage::wrap: wrap(step); break;
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void run_motion_stages(Block& block, const StepContext& context, const Operand& step, std::size_t particles) {
    MOTES_FOR_TARGET(motion_stages, block.target)(block, context, step, particles);
}

} // namespace motes::detail
#endif
