#include "draw/outline_stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/outline_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/storage/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// `index` holds whole numbers, or junk for particles that are not shown.
Operand look_up(const Block& block, const std::vector<float>& table, const Operand& index) {
    const auto read = [entries = table.data(), last = static_cast<float>(table.size() - 1)](V place) {
        return gather_lanes(entries, hn::BitCast(words, hn::ConvertTo(integers, clamp(place, 0, last))));
    };
    return compute(block, read, index);
}

// How many frames have gone by. Each is rounded up a hair, so that a frame which is due on a tick comes on that tick.
Operand frames_played(const Block& block, const Looks& looks, const Operand& length) {
    const Emitter& emitter = block.emitter;
    if (emitter.def->flipbook.rate) {
        const auto at_rate = [per_tick = 1.000001F / block.tick_rate](V ticks, V rate) {
            return ticks * rate * splat(per_tick);
        };
        return compute(block, at_rate, looks.age, evaluate(emitter.frame_rate, block));
    }
    const auto over_life = [](V share, V cycles, V frames) {
        return clamp(share + splat(1e-6F), 0, 0.999999F) * cycles * frames;
    };
    return compute(block, over_life, block.life_fraction, evaluate(emitter.frame_cycles, block), length);
}

void choose_frame(const Block& block, Looks& looks) {
    const Emitter& emitter = block.emitter;
    const Flipbook& book = *emitter.flipbook;
    // A name that is taken in turn may still have several clips.
    const std::size_t choices =
        book.clip_starts.size() / (emitter.has(Column::sprite_index) ? emitter.def->sprite.names.size() : 1);
    const auto pick = [salt = emitter.clip_salt, clips = static_cast<float>(choices)](V seed, V sprite) {
        return sprite * splat(clips) + floor(uniform(seed, salt, 0, clips));
    };
    const Operand clip =
        book.clip_starts.size() > 1 ? compute(block, pick, block.seed, block.column(Column::sprite_index)) : 0;
    const Operand length = look_up(block, book.clip_lengths, clip);
    const auto play = [loops = emitter.def->flipbook.loop](V first, V frames, V skipped, V played) {
        const V last = frames - splat(1);
        const V reached = floor(select(skipped < splat(1), skipped * frames, last) + played);
        const V within = loops ? reached - floor(reached / frames) * frames : reached;
        return first + min(max(within, splat(0)), last);
    };
    looks.frame = compute(block, play, look_up(block, book.clip_starts, clip), length,
                          evaluate(emitter.first_frame, block), frames_played(block, looks, length));
    if (!book.widths.empty() && !emitter.def->equal_frames) {
        looks.width = times(block, looks.width, look_up(block, book.widths, looks.frame));
        looks.height = times(block, looks.height, look_up(block, book.heights, looks.frame));
    } else if (!book.widths.empty() && !emitter.def->height) {
        looks.height = times(block, looks.width, look_up(block, book.proportions, looks.frame));
    }
}

void align(const Block& block, const LookContext& context, Looks& looks) {
    const OperandXY now = world_velocity(block, context);
    const OperandXY before = transform(block, context.to_world, block.pair(Column::heading_x));
    const auto rotate = [](V stored, V x, V y, V old_x, V old_y) {
        // The side that leads is on the left of a mirrored particle.
        const V half_turn = convert(mirrored_bit(stored)) * splat(180);
        const V heading = degrees_along(if_moving({x, y}, {old_x, old_y}));
        return store_angle(degrees_of(stored) + (heading + half_turn), mirrored_bit(stored));
    };
    looks.angle = compute(block, rotate, looks.angle, now.x, now.y, before.x, before.y);
}

// Applies `size_scale` and `pivot`.
void fit(const Block& block, Looks& looks) {
    const Emitter& emitter = block.emitter;
    const OperandXY scale = evaluate(emitter.size_scale, block);
    const OperandXY size = {times(block, looks.width, scale.x), times(block, looks.height, scale.y)};
    if (!emitter.pivot.is(0.5F)) {
        const OperandXY pivot = evaluate(emitter.pivot, block);
        const auto to_centre = [](std::size_t, V angle, V width, V height, V x, V y) {
            const Pair right = unit_at(degrees_of(angle));
            return right * clockwise(angle, (splat(0.5F) - x) * width) + right.across() * ((splat(0.5F) - y) * height);
        };
        looks.offset = compute_pair(block, to_centre, looks.angle, size.x, size.y, pivot.x, pivot.y);
    }
    if (!emitter.size_scale.is(1)) {
        // A flip from top to bottom is one from left to right, and half a turn.
        const auto flip = [](V angle, V x, V y) {
            const auto one_if = [](Mask mask) { return bits_of(hn::VecFromMask(floats, mask)) & word(1); };
            return store_angle(degrees_of(angle) + hn::IfThenElseZero(y < splat(0), splat(180)),
                               mirrored_bit(angle) ^ one_if(x < splat(0)) ^ one_if(y < splat(0)));
        };
        const auto magnitude = [](V value) { return abs(value); };
        looks.angle = compute(block, flip, looks.angle, scale.x, scale.y);
        looks.width = compute(block, magnitude, size.x);
        looks.height = compute(block, magnitude, size.y);
    }
}

void stretch(const Block& block, const LookContext& context, Looks& looks) {
    const OperandXY travel =
        times(block, world_velocity(block, context), trailing_seconds(block, block.emitter.stretch, looks.age));
    const auto lengthen = [](std::size_t, V angle, V width, V height, V x, V y) {
        const Pair right = unit_at(degrees_of(angle));
        return Pair{width + abs(right.dot({x, y})), height + abs(right.across().dot({x, y}))};
    };
    const OperandXY size = compute_pair(block, lengthen, looks.angle, looks.width, looks.height, travel.x, travel.y);
    looks.width = size.x;
    looks.height = size.y;
    looks.offset = plus(block, looks.offset, times(block, travel, -0.5F));
}

} // namespace

void outline_stage(LookStage stage, const Block& block, const LookContext& context, Looks& looks) {
    switch (stage) {
    case LookStage::frame: choose_frame(block, looks); break;
    case LookStage::align: align(block, context, looks); break;
    case LookStage::fit: fit(block, looks); break;
    case LookStage::stretch: stretch(block, context, looks); break;
    default: break;
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void run_outline_stage(LookStage stage, const Block& block, const LookContext& context, Looks& looks) {
    MOTES_FOR_TARGET(outline_stage, block.target)(stage, block, context, looks);
}

} // namespace motes::detail
#endif
