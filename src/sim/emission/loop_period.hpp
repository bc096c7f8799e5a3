// Fitting an emitter's rates and cycles to its instance's period. A schedule starts afresh with each period, and that
// alone makes it repeat exactly. The fitting only hides the join.
#pragma once

#include "sim/emission/schedule_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace motes::detail {

/// With a period, a schedule that never ends starts afresh from id 0 each time that the period has passed.
inline bool is_periodic(const ScheduleInputs& inputs) {
    const EmitterDef& def = *inputs.emitter.def;
    return inputs.period > 0 && (def.duration ? def.loop : inputs.emitter.is_endless());
}

/// The nearest whole number, but something stays something.
inline double whole_times(double times) {
    return times > 0 ? std::max(1.0, std::floor(times + 0.5)) : 0;
}

/// What multiplies the gaps between births within a cycle. They follow a slight time factor, so that births keep their
/// places in the cycle, but a large one would change how dense the effect is.
inline double gap_factor(double time_factor) {
    return std::abs(time_factor - 1) < 0.045 ? time_factor : 1;
}

/// How the cycles of an emitter that loops are made to fill a period.
struct PeriodFit {
    double time_factor = 1; ///< Multiplies durations, pauses and the times of bursts.
    double boost = 1;       ///< Multiplies the stream's births in each cycle, so that a period has a whole number.
    std::uint32_t cycles = std::numeric_limits<std::uint32_t>::max();

    static PeriodFit of(const ScheduleInputs& inputs);
};

/// The mean of `rate` over a cycle; or 0 for a free rate, which is not fitted.
double mean_rate(const ScheduleInputs& inputs, std::uint32_t cycle_seed);

} // namespace motes::detail
