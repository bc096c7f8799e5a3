#include "sim/emission/burst_times.hpp"

#include "sim/emission/loop_period.hpp"

namespace motes::detail {
namespace {

constexpr std::int64_t waits_in_a_set = 32;

} // namespace

BurstTimes::BurstTimes(const ScheduleInputs& inputs, std::size_t burst, Clock cycle_start, std::uint32_t cycle_seed,
                       double time_factor)
    : first_(cycle_start + clock_of(inputs.emitter.bursts[burst].time, inputs, cycle_seed, time_factor)),
      period_(inputs.period) {
    if (const BurstDef& def = inputs.emitter.def->bursts[burst]; def.every) {
        const Burst& values = inputs.emitter.bursts[burst];
        double wait = evaluate_once(values.every, inputs.params, {cycle_seed});
        if (def.waits == Waits::random) {
            const Interval range = range_of(values.every, inputs.params);
            wait = (range.low + range.high) / 2;
            swing_ = (range.high - wait) / wait;
            seed_ = mix(cycle_seed + static_cast<std::uint32_t>(burst));
        }
        every_ = wait * inputs.units_per_second * gap_factor(time_factor);
        times_ = def.times ? evaluate_count(values.times, inputs.params, {cycle_seed}) : never;
    }
    if (period_ > 0 && times_ == never && !inputs.emitter.def->duration) {
        in_a_period_ = static_cast<std::int64_t>(whole_times(static_cast<double>(period_) / every_));
        every_ = static_cast<double>(period_) / static_cast<double>(in_a_period_);
    }
}

// How many mean waits later a round is than if all were equal. Each wait in the second half of a set is as much too
// long as one in the first was too short, or the other way round. So each is uniform over the range, and yet every set
// is as long as any other: a seek need not add up the sets before, and a period can hold a whole number.
double BurstTimes::drift_of(std::int64_t place) const {
    if (swing_ == 0) {
        return 0;
    }
    const std::int64_t set = place / waits_in_a_set;
    const std::int64_t half = std::min(waits_in_a_set, in_a_period_ - set * waits_in_a_set) / 2;
    const std::int64_t done = place % waits_in_a_set;
    double drift = 0;
    for (std::int64_t wait = std::max<std::int64_t>(done - half, 0); wait < std::min(done, half); ++wait) {
        drift += 2 * uniform(seed_of(static_cast<std::uint32_t>(set * waits_in_a_set + wait), seed_), 0) - 1;
    }
    return drift * swing_;
}

Clock BurstTimes::time_of(std::int64_t round) const {
    if (round >= times_) {
        return never;
    }
    const std::int64_t place = place_in_period(round);
    return first_ + round / in_a_period_ * period_ + to_clock((static_cast<double>(place) + drift_of(place)) * every_);
}

std::int64_t BurstTimes::before(Clock time) const {
    std::int64_t round =
        time > first_ && times_ > 1 ? static_cast<std::int64_t>(static_cast<double>(time - first_) / every_) : 0;
    round = std::min(round, times_);
    while (swing_ != 0 && round > 0 && time_of(round - 1) >= time) {
        --round;
    }
    while (time_of(round) < time) {
        ++round;
    }
    return round;
}

} // namespace motes::detail
