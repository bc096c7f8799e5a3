#include "sim/emission/burst_times.hpp"

#include "sim/emission/loop_period.hpp"

namespace motes::detail {

BurstTimes::BurstTimes(const ScheduleInputs& inputs, std::size_t burst, Clock cycle_start, std::uint32_t cycle_seed,
                       double time_factor)
    : first_(cycle_start + clock_of(inputs.emitter.bursts[burst].time, inputs, cycle_seed, time_factor)),
      period_(inputs.period) {
    if (const BurstDef& def = inputs.emitter.def->bursts[burst]; def.every) {
        const Burst& values = inputs.emitter.bursts[burst];
        every_ =
            evaluate_once(values.every, inputs.params, cycle_seed) * inputs.units_per_second * gap_factor(time_factor);
        times_ = def.times ? evaluate_count(values.times, inputs.params, cycle_seed, 0) : never;
    }
    if (period_ > 0 && times_ == never && !inputs.emitter.def->duration) {
        in_a_period_ = static_cast<std::int64_t>(whole_times(static_cast<double>(period_) / every_));
        every_ = static_cast<double>(period_) / static_cast<double>(in_a_period_);
    }
}

Clock BurstTimes::time_of(std::int64_t round) const {
    return round < times_ ? first_ + round / in_a_period_ * period_ +
                                to_clock(static_cast<double>(place_in_period(round)) * every_)
                          : never;
}

std::int64_t BurstTimes::before(Clock time) const {
    const std::int64_t round =
        time > first_ && times_ > 1 ? static_cast<std::int64_t>(static_cast<double>(time - first_) / every_) : 0;
    return std::min(times_, round + (time_of(round) < time ? 1 : 0));
}

} // namespace motes::detail
