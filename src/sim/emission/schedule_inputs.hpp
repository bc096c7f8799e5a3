// What a schedule reads besides its own state.
#pragma once

#include "compile/program.hpp"
#include "sim/world/clock.hpp"

namespace motes::detail {

struct ScheduleInputs {
    const Emitter& emitter;
    const double* params;
    std::uint32_t run_seed; ///< The source of its random numbers.
    double units_per_second;
    Clock period = 0;  ///< The instance's, or 0.
    double travel = 0; ///< The instance's speed in this tick, at its own scale: pixels in a clock unit.
};

/// What formulas read as `time`, at a moment of the emitter's clock. The end of a step belongs to the period before it.
inline double time_at(const ScheduleInputs& inputs, Clock clock, bool is_end_of_step = false) {
    if (!inputs.emitter.prewarm_slot) {
        return 0;
    }
    Clock since = clock - static_cast<Clock>(inputs.params[*inputs.emitter.prewarm_slot]);
    if (inputs.period > 0 && inputs.emitter.time_repeats) {
        since = (since % inputs.period + inputs.period) % inputs.period;
        since = is_end_of_step && since == 0 ? inputs.period : since;
    }
    return static_cast<double>(since) / inputs.units_per_second;
}

inline Clock clock_of(const Formula& seconds, const ScheduleInputs& inputs, std::uint32_t seed,
                      double time_factor = 1) {
    return to_clock(evaluate_once(seconds, inputs.params, {seed}) * inputs.units_per_second * time_factor);
}

/// On the instance's clock. It is 0 for an emitter that is not included.
inline Clock start_of_part(const ScheduleInputs& inputs) {
    return clock_of(inputs.emitter.part_delay, inputs, 0);
}

} // namespace motes::detail
