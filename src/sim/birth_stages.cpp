// The stages that give a newborn its life, place and launch.
#include "sim/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/birth_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/stages-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Until `place`, these are in the instance's own frame.
struct Newborns {
    OperandXY position;
    OperandXY velocity;
};

// A vector turned clockwise on screen.
OperandXY turned(const Block& block, const OperandXY& vector, const Operand& degrees) {
    if (degrees.is(0) || (vector.x.is(0) && vector.y.is(0))) {
        return vector;
    }
    OperandXY result = {block.scratch.take(), block.scratch.take()};
    const auto turn = [to_x = result.x.column(), to_y = result.y.column()](std::size_t i, V x, V y, V angle) {
        const Turn by = sin_cos(angle);
        store(to_x + i, x * by.cos - y * by.sin);
        store(to_y + i, x * by.sin + y * by.cos);
    };
    for_each_vector(block, turn, vector.x, vector.y, degrees);
    return result;
}

// Uniform across `width`, centred on `middle`.
Operand scatter(const Block& block, const Operand& middle, const Operand& width, std::uint32_t salt) {
    if (width.is(0)) {
        return middle;
    }
    const auto place = [salt](V centre, V extent, V key) { return centre + extent * uniform(key, salt, -0.5F); };
    return compute(block, place, middle, width, block.key);
}

void life(const Block& block) {
    const auto to_ticks = [rate = block.tick_rate](V seconds) { return life_in_ticks(seconds, rate); };
    assign(block, block.columns[Column::life], compute(block, to_ticks, evaluate(block.emitter.life, block)));
    // If the death falls on a tick but for rounding, the age is nudged so that it will equal the life exactly.
    const auto settle_tie = [](V age, V life) {
        const V tied = life - floor(life - age + splat(0.5F));
        return select(hn::And(abs(tied - age) <= min(life * splat(1e-6F), splat(1e-4F)), tied > splat(0)), tied, age);
    };
    update(block, block.columns[Column::age], settle_tie, block.column(Column::life));
}

void ring(const Block& block, OperandXY& position) {
    const Operand angle = scatter(block, 180, 360, block.emitter.ring_salt);
    const OperandXY point = turned(block, {evaluate(block.emitter.radius, block), 0}, angle);
    position = {plus(block, position.x, point.x), plus(block, position.y, point.y)};
}

void box(const Block& block, OperandXY& position) {
    const Emitter& emitter = block.emitter;
    position = {scatter(block, position.x, evaluate(emitter.width, block), emitter.box_x_salt),
                scatter(block, position.y, evaluate(emitter.height, block), emitter.box_y_salt)};
}

OperandXY launch(const Block& block) {
    const Emitter& emitter = block.emitter;
    const Operand direction =
        scatter(block, evaluate(emitter.direction, block), evaluate(emitter.spread, block), emitter.cone_salt);
    const OperandXY velocity = turned(block, {evaluate(emitter.speed, block), 0}, direction);
    const OperandXY scale = evaluate(emitter.launch_scale, block);
    return {times(block, velocity.x, scale.x), times(block, velocity.y, scale.y)};
}

void place(const Block& block, const Newborns& newborns, const Cradle& cradle) {
    const auto scaled = [&](const OperandXY& vector) {
        return OperandXY{times(block, vector.x, cradle.scale), times(block, vector.y, cradle.scale)};
    };
    const auto oriented = [&](const OperandXY& vector) {
        return turned(block, {times(block, vector.x, cradle.mirror), vector.y}, cradle.rotation);
    };
    // A box that was turned would no longer fill a tile evenly.
    const OperandXY position = block.emitter.wraps ? scaled(newborns.position) : oriented(scaled(newborns.position));
    assign(block, block.columns[Column::x], plus(block, position.x, cradle.origin.x));
    assign(block, block.columns[Column::y], plus(block, position.y, cradle.origin.y));

    const OperandXY velocity = oriented(scaled(newborns.velocity));
    assign(block, block.columns[Column::vx], velocity.x);
    assign(block, block.columns[Column::vy], velocity.y);

    if (float* const angles = block.columns[Column::angle]) {
        const auto orient = [angles](std::size_t i, V own, V instance, V mirror) {
            store(angles + i, store_angle(instance + own * mirror, hn::ShiftRight<31>(bits_of(mirror))));
        };
        for_each_vector(block, orient, evaluate(block.emitter.rotation, block), cradle.rotation, cradle.mirror);
    }
}

} // namespace

void birth_stages(Block& block, const Cradle& cradle) {
    Newborns newborns;
    for (const BirthStage stage : block.emitter.birth) {
        switch (stage) {
        case BirthStage::life: life(block); break;
        case BirthStage::offset: newborns.position = evaluate(block.emitter.offset, block); break;
        case BirthStage::ring: ring(block, newborns.position); break;
        case BirthStage::box: box(block, newborns.position); break;
        case BirthStage::launch: newborns.velocity = launch(block); break;
        case BirthStage::place: place(block, newborns, cradle); break;
        }
    }
}

float life_ticks(float seconds, float tick_rate) {
    return hn::GetLane(life_in_ticks(splat(seconds), tick_rate));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void run_birth_stages(Block& block, const Cradle& cradle) {
    MOTES_FOR_TARGET(birth_stages, block.target)(block, cradle);
}

float stored_life(float seconds, float tick_rate) {
    return HWY_STATIC_DISPATCH(life_ticks)(seconds, tick_rate);
}

} // namespace motes::detail
#endif
