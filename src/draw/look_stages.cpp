// The look stages for position, size, angle, colour and tail, and the loop that runs all of them.
#include "draw/look_stages.hpp"

#include "draw/outline_stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/look_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

OperandXY velocity_of(const Block& block, const LookContext& context) {
    if (block.emitter.has(Column::flow_x)) {
        return transform(block, context.to_world, plus(block, block.pair(Column::vx), block.pair(Column::flow_x)));
    }
    const OperandXY own = transform(block, context.to_world, block.pair(Column::vx));
    const OperandXY drift = evaluate(block.emitter.drift, block);
    return {plus(block, own.x, times(block, drift.x, context.scale)),
            plus(block, own.y, times(block, drift.y, context.scale))};
}

namespace {

// Where the particles were `seconds` earlier, had they kept their velocity.
OperandXY earlier(const Block& block, const LookContext& context, const OperandXY& position, const Operand& seconds) {
    const OperandXY velocity = velocity_of(block, context);
    const auto step_back = [](V at, V speed, V time) { return at - speed * time; };
    return {compute(block, step_back, position.x, velocity.x, seconds),
            compute(block, step_back, position.y, velocity.y, seconds)};
}

Operand age(Block& block, const LookContext& context) {
    const auto hide_the_unborn = [offset = context.fraction - context.back](V latest) {
        const V shown = latest + splat(offset);
        return select(shown < splat(0), splat(longest_life), shown);
    };
    const Operand stored = block.column(Column::age);
    Operand ticks = context.back > 0 ? compute(block, hide_the_unborn, stored) : plus(block, stored, context.fraction);
    block.life_fraction = compute(
        block, [](V now, V whole) { return min(now / whole, splat(1)); }, context.as_newborn ? 0 : ticks,
        block.curve_ticks());
    return ticks;
}

OperandXY position(const Block& block, const LookContext& context) {
    OperandXY at = {block.column(Column::x), block.column(Column::y)};
    const bool has_previous = block.columns[Column::previous_x] != nullptr;
    if (context.back > 0 && has_previous) {
        // A newborn's previous position is where it was born, less than a whole step ago.
        const auto share_of_step = [context](V stored_age) {
            return clamp(splat(context.back) / min(stored_age + splat(context.fraction), splat(context.step)), 0, 1);
        };
        const Operand share = compute(block, share_of_step, block.column(Column::age));
        at = {lerp(block, at.x, block.column(Column::previous_x), share),
              lerp(block, at.y, block.column(Column::previous_y), share)};
    }
    if (block.emitter.follows_instance) {
        at = transform(block, context.to_world, at);
        at = {plus(block, at.x, context.origin.x), plus(block, at.y, context.origin.y)};
    }
    return context.back > 0 && !has_previous ? earlier(block, context, at, context.back / block.tick_rate) : at;
}

// The largest that each particle's size gets in its life. That comes where its curve is lowest or highest.
Operand peak_size(const Block& block) {
    const std::vector<CurveKey>& keys = block.emitter.size.keys;
    const auto [lowest, highest] = std::minmax_element(
        keys.begin(), keys.end(), [](const CurveKey& a, const CurveKey& b) { return a.value < b.value; });
    const auto size_at = [&](const CurveKey& key) {
        Evaluation moment = block;
        moment.life_fraction = static_cast<float>(key.time);
        return evaluate(block.emitter.size, moment);
    };
    return compute(
        block, [](V a, V b) { return max(max(a, b), splat(negligible)); }, size_at(*lowest), size_at(*highest));
}

void size(const Block& block, const LookContext& context, Looks& looks) {
    const Emitter& emitter = block.emitter;
    Operand width = evaluate(emitter.size, block);
    if (block.columns[Column::own_size] != nullptr) {
        const auto divide = [](V now, V peak) { return now / peak; };
        const Operand share = emitter.size.follows_life() ? compute(block, divide, width, peak_size(block)) : 1;
        const auto prefer_own = [](V usual, V own, V part) { return select(own < splat(0), usual, own * part); };
        width = compute(block, prefer_own, width, block.column(Column::own_size), share);
    }
    looks.width = times(block, width, context.scale);
    looks.height = emitter.is_quad() && emitter.def->height
                       ? times(block, evaluate(emitter.height, block), context.scale)
                       : times(block, looks.width, emitter.proportion);
}

Operand angle(const Block& block, const LookContext& context, const Operand& ticks) {
    const Emitter& emitter = block.emitter;
    Operand stored = block.column(Column::angle);
    if (!emitter.spin.is(0) && (!emitter.spin_changes || context.back > 0)) {
        const auto spun = [per_tick = splat(1 / block.tick_rate)](V start, V spin, V time) {
            return rotate_by(start, spin * (time * per_tick));
        };
        stored = compute(block, spun, stored, if_free(block, evaluate(emitter.spin, block)),
                         emitter.spin_changes ? -context.back : ticks);
    }
    if (emitter.rotation.follows_life()) {
        stored = compute(
            block, [](V start, V degrees) { return rotate_by(start, degrees); }, stored,
            evaluate(emitter.rotation, block));
    }
    if (context.angle != 0 || context.mirrored) {
        const V instance = store_angle(splat(emitter.is_aligned() ? 0 : context.angle), word(context.mirrored ? 1 : 0));
        stored = compute(
            block, [=](V own) { return rotate_by(instance, degrees_of(own)); }, stored);
    }
    return stored;
}

ColorOperands color(const Block& block, const LookContext& context) {
    ColorOperands channels = evaluate(block.emitter.color, block);
    Operand& index = channels.back();
    if (!block.emitter.alpha.is(1)) {
        channels[3] = times(block, channels[3], evaluate(block.emitter.alpha, block));
    }
    const std::array tint = {context.tint.r, context.tint.g, context.tint.b, context.tint.a};
    for (std::size_t c = 0; c < tint.size() && context.tint != Color{}; ++c) {
        channels[c] = times(block, channels[c], static_cast<float>(tint[c]) / 255);
        if (c < 3 && tint[c] != 255) {
            index = 0; // A tinted palette entry is another colour.
        }
    }
    if (block.columns[Column::own_tint] != nullptr) {
        const Operand own = block.column(Column::own_tint);
        for (int c = 0; c < 4; ++c) {
            const auto tinted = [c](V channel, V inverted) {
                return channel *
                       (convert(hn::AndNot(hn::ShiftRightSame(bits_of(inverted), 8 * c), word(255))) / splat(255));
            };
            channels[static_cast<std::size_t>(c)] = compute(block, tinted, channels[static_cast<std::size_t>(c)], own);
        }
        const auto unless_tinted = [](V entry, V inverted) {
            return hn::IfThenElseZero(hn::RebindMask(floats, (bits_of(inverted) & word(0xFFFFFF)) == word(0)), entry);
        };
        index = compute(block, unless_tinted, index, own);
    }
    return channels;
}

OperandXY tail(const Block& block, const LookContext& context, const Looks& looks) {
    return earlier(block, context, looks.position, trailing_seconds(block, block.emitter.streak, looks.age));
}

} // namespace

Looks look_stages(Block& block, const LookContext& context) {
    Looks looks;
    looks.age = age(block, context);
    for (const LookStage stage : block.emitter.look_stages) {
        switch (stage) {
        case LookStage::position: looks.position = position(block, context); break;
        case LookStage::size: size(block, context, looks); break;
        case LookStage::angle: looks.angle = angle(block, context, looks.age); break;
        case LookStage::color: looks.color = color(block, context); break;
        case LookStage::frame:
        case LookStage::align:
        case LookStage::fit:
        case LookStage::stretch: run_outline_stage(stage, block, context, looks); break;
        case LookStage::tail: looks.tail = tail(block, context, looks); break;
        case LookStage::parallax: looks.parallax = evaluate(block.emitter.parallax, block); break;
        }
    }
    return looks;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

LookContext look_context(const EffectState& effect, std::size_t emitter, std::size_t instance, float between_ticks) {
    const Emitter& source = effect.program->emitters[emitter];
    const InstanceState& state = effect.instances[instance];
    const Run& run = effect.pools[emitter].runs[instance];
    const float step = in_ticks(run.step);
    LookContext context = {.fraction = tick_fraction(run.schedule.clock()),
                           .step = step,
                           .back = step * (1 - between_ticks),
                           .scale = state.scale,
                           .tint = state.tint,
                           .layer = state.layer + source.def->layer};
    if (source.follows_instance) {
        context.origin = state.latest.position;
    }
    if (source.rotates_with_instance) {
        context.to_world = state.to_world(state.latest, state.scale);
        context.angle = state.angle(state.latest);
        context.mirrored = state.mirrored();
    }
    return context;
}

Looks run_look_stages(Block& block, const LookContext& context) {
    return MOTES_FOR_TARGET(look_stages, block.target)(block, context);
}

OperandXY world_velocity(const Block& block, const LookContext& context) {
    return MOTES_FOR_TARGET(velocity_of, block.target)(block, context);
}

} // namespace motes::detail
#endif
