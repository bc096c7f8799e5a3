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

inline Clock clock_of(const Formula& seconds, const ScheduleInputs& inputs, std::uint32_t seed,
                      double time_factor = 1) {
    return to_clock(evaluate_once(seconds, inputs.params, seed) * inputs.units_per_second * time_factor);
}

} // namespace motes::detail
