// What the stages work on, and the entry points of the kernels.
#pragma once

#include "effect/evaluate.hpp"
#include "sim/pool.hpp"

#include <cmath>

namespace motes::detail {

/// Up to block_size slots of one emitter, from instances that agree on all that the stages read.
struct Block : Evaluation {
    Block(Target instruction_set, Scratch& temporaries, const Emitter& owner, float ticks_per_second)
        : Evaluation{{instruction_set, temporaries}}, emitter(owner), tick_rate(ticks_per_second) {}

    /// Points the block at `slots` slots.
    void aim(const Columns& where, std::size_t slots) {
        columns = where;
        count = round_up(slots, max_lanes);
        key = column(Column::key);
        emitter_progress = column(Column::emitter_progress);
        cycle_key = column(Column::cycle_key);
    }

    /// A column that the block lacks reads as 0.
    Operand column(Column which) const { return Operand(columns[which]); }

    /// The column of x, and that of y after it.
    OperandXY pair(Column x) const { return {column(x), column(after(x))}; }

    /// The ticks that curves over life take.
    Operand curve_ticks() const {
        return emitter.def->curve_time ? *emitter.def->curve_time * tick_rate : column(Column::life);
    }

    const Emitter& emitter;
    float tick_rate;
    Columns columns;
};

class Obstacles;

/// How an emitter's stored positions lie in the world: at `to_world * position + origin`.
struct Placing {
    Matrix to_world = {};
    Matrix from_world = {};
    Vec2 origin = {};

    Vec2 point_to_world(Vec2 point) const {
        const Vec2 turned = to_world * point;
        return {turned.x + origin.x, turned.y + origin.y};
    }
    Vec2 point_from_world(Vec2 point) const { return from_world * Vec2{point.x - origin.x, point.y - origin.y}; }
};

/// What an instance and its world contribute to one step of its particles. Positions and vectors are as stored.
struct StepFrame {
    float whole_ticks = 0;    ///< How many the clock passes in this step.
    float fraction = 0;       ///< How far it then is past the last of those.
    float start_fraction = 0; ///< And how far it was before.
    bool is_first = false;    ///< The particles are newborn.
    Matrix axes = {};         ///< For world axes, at the instance's scale.
    float scale = 1;
    float scale_in_world = 1;
    Placing placing = {}; ///< Left as it is by default where no stage needs more.
    Vec2 wind = {};
    const Obstacles* obstacles = nullptr;

    // These are set only for an emitter that steps alone.
    Instance instance = {};
    Vec2 position = {};   ///< The instance's.
    Matrix own_axes = {}; ///< For the instance's axes.
    Vec2 anchor = {};
    double seconds = 0; ///< On the run's clock, or within its lap.
    double period = 0;  ///< Seconds, or 0.
    std::uint32_t stream = 0;
};

/// Where, and from what, each newborn is born.
struct Cradle {
    OperandXY origin; ///< Its instance's position at that moment, or its parent's.
    Operand rotation;
    Operand mirror; ///< -1 or 1. Mirroring in x comes before the rotation.
    float scale = 1;
    float scale_in_world = 1;
    OperandXY velocity; ///< What it can inherit.
    OperandXY outward;  ///< For a point, along the instance's axes. Any length; 0 for any way.
    Operand ground;     ///< What its own floor is measured from.
    Operand is_ordered; ///< 1 if the game asked for it.
    Operand rank;       ///< Its place in an even burst,
    Operand total;      ///< and the size of that burst, or 0.
};

/// `Cradle::ground` for an instance that has turned its own floors off.
inline constexpr float no_floor = 1e30F;

/// Fills the key, age, position, velocity, life and angle of newborns, whose keys must hold their `unmixed_key`. They
/// have `lived` so many ticks when the run's clock is `fraction` past a whole one.
void run_birth_stages(Block& block, const Cradle& cradle, const Operand& lived, float fraction);

/// A life in seconds as its column stores it.
float stored_life(float seconds, float tick_rate);

/// Moves the particles on by `step` ticks, but leaves their ages. Custom motion sees only the first `particles`.
void run_motion_stages(Block& block, const StepFrame& frame, const Operand& step, std::size_t particles);

/// Hands the living among the first `particles` to the emitter's custom motion. `age` is in ticks, at the start of the
/// step.
void run_custom_motion(const Block& block, Instance instance, const Operand& age, const Operand& dt,
                       std::size_t particles);

/// Ages the particles by the step, and writes how many are then alive among each max_lanes slots.
void age_and_count(const Block& block, const StepFrame& frame, std::uint8_t* counts);

/// The start of the first group of max_lanes slots, from `slot` on, in which a particle died or hit something in the
/// latest step; or `end` if there is none. The emitter must have news.
std::size_t find_news(Target target, const Columns& columns, std::size_t slot, std::size_t end, float fraction);

/// Moves the living to the front, in order, and returns how many there are. Slots after those hold junk.
std::size_t keep_living(Target target, const Columns& columns, std::size_t slots, float age_offset);

/// How many times turbulence takes new gradients in a period. It blends each set into the next, and one set blended
/// into itself would throb, so it has at least two or else stands still.
inline double noise_changes(double frequency, double period) {
    return frequency * period < 1 ? 0 : std::max(2.0, std::floor(frequency * period + 0.5));
}

/// The size of the emitter's tile, or 0 on an axis that does not wrap. It is whole pixels, so that every copy of a
/// particle changes pixel at the same moment.
inline Vec2 tile_size(const Emitter& emitter, float scale) {
    const auto side = [&](std::optional<float> size) {
        return size ? std::max(1.0F, std::floor(*size * scale + 0.5F)) : 0;
    };
    return {side(emitter.def->wrap.width), side(emitter.def->wrap.height)};
}

} // namespace motes::detail
