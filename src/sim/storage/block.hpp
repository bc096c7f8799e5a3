// What the stages of birth, motion and drawing work on.
#pragma once

#include "compile/program.hpp"
#include "sim/storage/layout.hpp"
#include "vm/evaluate.hpp"

#include <cassert>

namespace motes::detail {

/// Up to block_size slots of one emitter, from instances that agree on all that the stages read.
struct Block : Evaluation {
    Block(Target instruction_set, Scratch& temporaries, const Emitter& owner, float ticks_per_second)
        : Evaluation{{instruction_set, temporaries}}, emitter(owner), tick_rate(ticks_per_second) {}

    /// Points the block at `slots` slots.
    void aim(const Columns& where, std::size_t slots) {
        assert(slots <= block_size);
        columns = where;
        count = round_up(slots, max_lanes);
        seed = column(Column::seed);
        emitter_progress = column(Column::emitter_progress);
        cycle_seed = column(Column::cycle_seed);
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

} // namespace motes::detail
