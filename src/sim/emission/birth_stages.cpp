#include "sim/emission/birth_stages.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emission/birth_stages.cpp"
#include <hwy/foreach_target.h>

#include "sim/emission/shapes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Until `place`, these are in the instance's own frame.
struct Newborns {
    OperandXY center;
    ShapePoint point;
    OperandXY velocity;
    Operand heading; ///< Of the launch, if the angle is measured from that.
};

// A vector turned clockwise on screen.
OperandXY rotated(const Block& block, const OperandXY& vector, const Operand& degrees) {
    if (degrees.is(0) || (vector.x.is(0) && vector.y.is(0))) {
        return vector;
    }
    OperandXY result = {block.scratch.take(), block.scratch.take()};
    const auto rotate = [to_x = result.x.column(), to_y = result.y.column()](std::size_t i, V x, V y, V angle) {
        const Rotation by = sin_cos(angle);
        store(to_x + i, x * by.cos - y * by.sin);
        store(to_y + i, x * by.sin + y * by.cos);
    };
    for_each_vector(block, rotate, vector.x, vector.y, degrees);
    return result;
}

// From the instance's frame to that of the stored positions.
OperandXY placed(const Block& block, const SpawnParams& spawn_params, const OperandXY& vector) {
    const OperandXY scaled = times(block, vector, spawn_params.scale);
    return rotated(block, {times(block, scaled.x, spawn_params.mirror), scaled.y}, spawn_params.rotation);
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

// Those that miss their chance leave a vacant slot.
void take_chance(const Block& block, const SpawnParams& spawn_params) {
    const auto if_born = [salt = block.emitter.chance_salt](V life, V chance, V is_manual, V seed) {
        return select(uniform(seed, salt) < chance + is_manual, life, splat(vacant));
    };
    assign(block, block.columns[Column::life],
           compute(block, if_born, block.column(Column::life), evaluate(block.emitter.chance, block),
                   spawn_params.is_manual, block.seed));
}

ShapePoint point_in_shape(const Block& block, const SpawnParams& spawn_params) {
    const Shape& shape = block.emitter.shape;
    const ShapePoint point =
        shape.per_cycle ? sample_shape(seeded_by_cycle(block), spawn_params) : sample_shape(block, spawn_params);
    const Operand degrees = evaluate(shape.rotation, block);
    return {rotated(block, point.position, degrees), rotated(block, point.outward, degrees)};
}

bool is_range(const CompiledValue& compiled) {
    return compiled.base.is_range() && compiled.keys.empty();
}

// An even burst spaces its births across a range of angles.
Operand spaced_angle(const Block& block, const SpawnParams& spawn_params, const CompiledValue& angle) {
    if (!is_range(angle) || spawn_params.total.is(0)) {
        return evaluate(angle, block);
    }
    const double first = angle.base.terms[0].get(block.params);
    const double last = angle.base.terms[1].get(block.params);
    const Operand spaced = scatter(block, spawn_params, Spacing::angle, to_float((first + last) / 2),
                                   to_float(std::abs(last - first)), angle.base.salt);
    const auto prefer_spaced = [](V total, V even, V drawn) { return select(total > splat(0), even, drawn); };
    return compute(block, prefer_spaced, spawn_params.total, spaced, evaluate(angle, block));
}

// And across the cone, unless a range of directions or `outward` has already fanned them out.
Operand within_cone(const Block& block, SpawnParams spawn_params, const Operand& direction) {
    const Emitter& emitter = block.emitter;
    if (is_range(emitter.direction) || (emitter.def->outward && emitter.def->shape.type != ShapeType::point)) {
        spawn_params.total = 0;
    } else if (emitter.def->outward) {
        const auto if_aimed = [](V total, V x, V y) {
            return hn::IfThenElseZero(Pair{x, y}.length() > splat(0), total);
        };
        spawn_params.total =
            compute(block, if_aimed, spawn_params.total, spawn_params.outward.x, spawn_params.outward.y);
    }
    const auto fan_out = [&](const Block& seeded) {
        return scatter(seeded, spawn_params, Spacing::angle_about, direction, evaluate(emitter.spread, block),
                       emitter.cone_salt);
    };
    return emitter.cone_per_cycle ? fan_out(seeded_by_cycle(block)) : fan_out(block);
}

OperandXY unit_outward(const Block& block, const SpawnParams& spawn_params, const OperandXY& outward) {
    const auto normalise = [](std::size_t, V x, V y, V any_way) {
        const Pair own = unit_or_zero({x, y});
        const Pair other = unit_at(any_way);
        const Mask has_own = own.dot(own) > splat(0);
        return Pair{select(has_own, own.x, other.x), select(has_own, own.y, other.y)};
    };
    return compute_pair(block, normalise, outward.x, outward.y,
                        scatter(block, spawn_params, Spacing::angle, 180, 360, block.emitter.outward_salt));
}

void launch(const Block& block, const SpawnParams& spawn_params, Newborns& newborns) {
    const Emitter& emitter = block.emitter;
    const OperandXY outward =
        emitter.def->outward ? unit_outward(block, spawn_params, newborns.point.outward) : OperandXY{};
    const OperandXY scale = evaluate(emitter.launch_scale, block);
    const auto launched = [&](const Operand& speed, const Operand& direction) {
        OperandXY velocity = rotated(block, {speed, 0}, direction);
        if (emitter.def->outward) {
            const auto rotate = [](std::size_t, V along, V across, V x, V y) {
                return Pair{x, y} * along + Pair{x, y}.across() * across;
            };
            velocity = compute_pair(block, rotate, velocity.x, velocity.y, outward.x, outward.y);
        }
        return OperandXY{times(block, velocity.x, scale.x), times(block, velocity.y, scale.y)};
    };
    const Operand direction = within_cone(block, spawn_params, spaced_angle(block, spawn_params, emitter.direction));
    if (emitter.has(Column::aside_x)) {
        const Operand cone = within_cone(block, spawn_params, 0);
        assign(block, Column::ahead_x, placed(block, spawn_params, launched(1, cone)));
        assign(block, Column::aside_x, placed(block, spawn_params, launched(1, plus(block, cone, 90))));
    } else if (emitter.has(Column::ahead_x)) {
        assign(block, Column::ahead_x, placed(block, spawn_params, launched(1, direction)));
    }
    if (emitter.def->align == Align::launch && !emitter.is_aligned()) {
        const OperandXY ahead = launched(1, direction);
        newborns.heading = compute(
            block,
            [](V x, V y) {
                return degrees_along({x, y});
            },
            ahead.x, ahead.y);
    }
    newborns.velocity = launched(evaluate(emitter.speed, block), direction);
}

void orient(const Block& block, Column column, const Operand& degrees, const Operand& base, const Operand& sign) {
    const auto rotate = [angles = block.columns[column]](std::size_t i, V own, V instance, V mirror) {
        store(angles + i, store_angle(instance + own * mirror, hn::ShiftRight<31>(bits_of(mirror))));
    };
    for_each_vector(block, rotate, degrees, base, sign);
}

void place(const Block& block, const Newborns& newborns, const SpawnParams& spawn_params) {
    const auto in_place = [&](const OperandXY& point) {
        // A box that was turned would no longer fill a tile evenly.
        return plus(block,
                    block.emitter.wraps ? times(block, point, spawn_params.scale) : placed(block, spawn_params, point),
                    spawn_params.origin);
    };
    assign(block, Column::x, in_place(plus(block, newborns.center, newborns.point.position)));
    assign(block, Column::vx, placed(block, spawn_params, newborns.velocity));
    if (block.emitter.has(Column::center_x)) {
        assign(block, Column::center_x, in_place(newborns.center));
    }
    if (block.columns[Column::angle] != nullptr) {
        // A curve over life is added when drawing, as is the heading, which takes the place of the instance's rotation.
        const CompiledValue& rotation = block.emitter.rotation;
        orient(block, Column::angle,
               plus(block, newborns.heading, rotation.follows_life() ? 0 : evaluate(rotation, block)),
               block.emitter.is_aligned() ? 0 : spawn_params.rotation, spawn_params.mirror);
    }
}

void inherit(const Block& block, const SpawnParams& spawn_params) {
    const OperandXY share = times(block, spawn_params.velocity, evaluate(block.emitter.inherit_velocity, block));
    assign(block, Column::vx, plus(block, block.pair(Column::vx), share));
}

void start_orbit(const Block& block, const SpawnParams& spawn_params) {
    const Emitter& emitter = block.emitter;
    // Mirroring takes a direction to 180 degrees minus it, where it takes a rotation to minus it.
    const Operand half_turn_if_mirrored = times(block, plus(block, spawn_params.mirror, -1), 90);
    orient(block, Column::orbit_angle,
           plus(block, spaced_angle(block, spawn_params, emitter.orbit_phase), half_turn_if_mirrored),
           spawn_params.rotation, spawn_params.mirror);
    const Operand radius = times(block, evaluate(emitter.orbit_radius, block), spawn_params.scale);
    assign(block, block.columns[Column::orbit_radius], radius);
    const auto go_out = [position = pair_column(block, Column::x)](std::size_t i, V angle, V across, V down) {
        const Pair out = unit_at(degrees_of(angle));
        position.set(i, position[i] + Pair{out.x * across, out.y * down});
    };
    const OperandXY radii = times(block, evaluate(emitter.orbit_scale, block), radius);
    for_each_vector_plainly(block, go_out, block.column(Column::orbit_angle), radii.x, radii.y);
}

void lay_floor(const Block& block, const SpawnParams& spawn_params) {
    const Operand depth = times(block, evaluate(block.emitter.floor, block), spawn_params.scale_in_world);
    assign(block, block.columns[Column::floor], plus(block, spawn_params.ground, depth));
}

} // namespace

void birth_stages(Block& block, const SpawnParams& spawn_params, const Operand& lived, float fraction) {
    const auto begin = [seeds = block.seed.column(), ages = block.columns[Column::age], fraction](std::size_t i,
                                                                                                  V ticks) {
        store(seeds + i, from_bits(mix(bits_of(load(seeds + i)))));
        store(ages + i, ticks - splat(fraction));
    };
    for_each_vector_plainly(block, begin, lived);
    Newborns newborns = {.center = {}, .point = {{}, spawn_params.outward}, .velocity = {}, .heading = {}};
    for (const BirthStage stage : block.emitter.birth_stages) {
        switch (stage) {
        case BirthStage::life: life(block); break;
        case BirthStage::chance: take_chance(block, spawn_params); break;
        case BirthStage::offset: newborns.center = evaluate(block.emitter.offset, block); break;
        case BirthStage::shape: newborns.point = point_in_shape(block, spawn_params); break;
        case BirthStage::launch: launch(block, spawn_params, newborns); break;
        case BirthStage::place: place(block, newborns, spawn_params); break;
        case BirthStage::inherit: inherit(block, spawn_params); break;
        case BirthStage::orbit: start_orbit(block, spawn_params); break;
        case BirthStage::floor: lay_floor(block, spawn_params); break;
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

void run_birth_stages(Block& block, const SpawnParams& spawn_params, const Operand& lived, float fraction) {
    MOTES_FOR_TARGET(birth_stages, block.target)(block, spawn_params, lived, fraction);
}

float stored_life(float seconds, float tick_rate) {
    return HWY_STATIC_DISPATCH(life_ticks)(seconds, tick_rate);
}

} // namespace motes::detail
#endif
