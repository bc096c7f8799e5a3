// What the stages work on, and their entry points. Each entry point runs one emitter's list of stages over one block.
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
    }

    /// A column that the block lacks reads as 0.
    Operand column(Column which) const { return Operand(columns[which]); }

    const Emitter& emitter;
    float tick_rate;
    Columns columns;
};

/// What an instance contributes to one step of its particles.
struct StepFrame {
    float whole_ticks = 0; ///< How many the clock passes in this step.
    float fraction = 0;    ///< How far it then is past the last of those.
    Matrix axes = {};      ///< From world axes to those of the stored positions.
    float scale = 1;
    Vec2 tile_centre = {};
    Instance instance = {}; ///< Only for custom motion.
};

/// Where each newborn's instance was at the moment of birth.
struct Cradle {
    OperandXY origin;
    Operand rotation;
    Operand mirror; ///< -1 or 1. Mirroring in x comes before the rotation.
    float scale = 1;
};

/// Fills the position, velocity, life and angle of newborns from their keys and ages.
void run_birth_stages(Block& block, const Cradle& cradle);

/// A life in seconds as its column stores it.
float stored_life(float seconds, float tick_rate);

/// Moves the particles on by `step` ticks, but leaves their ages. Custom motion sees only the first `particles`.
void run_motion_stages(Block& block, const StepFrame& frame, const Operand& step, std::size_t particles);

/// Hands the first `particles` to the emitter's custom motion. `age` is in ticks, at the start of the step.
void run_custom_motion(const Block& block, Instance instance, const Operand& age, const Operand& dt,
                       std::size_t particles);

/// Ages the particles by the step, and writes how many are then alive among each max_lanes slots.
void age_and_count(const Block& block, const StepFrame& frame, std::uint8_t* counts);

/// Moves the living to the front, in order, and returns how many there are. Slots after those hold junk.
std::size_t keep_living(Target target, const Columns& columns, std::size_t slots, float age_offset);

/// The size of the emitter's tile, or 0 on an axis that does not wrap. It is whole pixels, so that every copy of a
/// particle changes pixel at the same moment.
inline Vec2 tile_size(const Emitter& emitter, float scale) {
    const auto side = [&](std::optional<float> size) {
        return size ? std::max(1.0F, std::floor(*size * scale + 0.5F)) : 0;
    };
    return {side(emitter.def->wrap.width), side(emitter.def->wrap.height)};
}

} // namespace motes::detail
