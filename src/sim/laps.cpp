// How a schedule keeps to a period. It starts afresh with each lap, and that alone makes it repeat exactly. The fitting
// only hides the join.
#include "sim/schedule.hpp"

namespace motes::detail {
namespace {

// With more cycles than this in a lap, the last is simply cut short.
constexpr std::uint32_t most_fitted_cycles = 1000;

} // namespace

bool is_endless(const Emitter& emitter) {
    const std::vector<BurstDef>& bursts = emitter.def->bursts;
    const bool streams = !emitter.rate.is(0) || !emitter.distance_rate.is(0);
    const auto never_ends = [](const BurstDef& burst) { return burst.every && !burst.times; };
    return emitter.def->duration ? emitter.def->loop && (streams || !bursts.empty())
                                 : streams || std::any_of(bursts.begin(), bursts.end(), never_ends);
}

double mean_rate(const ScheduleInputs& inputs, std::uint32_t cycle_key) {
    const Quantity& rate = inputs.emitter.rate;
    const auto at = [&](double time) { return evaluate_once(rate, inputs.params, cycle_key, time); };
    double mean = rate.keys.empty() ? at(0) : 0;
    for (std::size_t k = 1; k < rate.keys.size(); ++k) {
        const auto [from, to] = std::pair(rate.keys[k - 1].time, rate.keys[k].time);
        mean += (at(from) + at(to)) / 2 * (to - from);
    }
    return mean;
}

// Takes cycles for as long as that brings their length nearer to the lap's, as a ratio.
LapFit LapFit::of(const ScheduleInputs& inputs) {
    const auto lap = static_cast<double>(inputs.period);
    double length = 0;
    double births = 0;
    for (std::uint32_t cycle = 0; cycle <= most_fitted_cycles; ++cycle) {
        const std::uint32_t key = key_of(cycle, inputs.stream);
        const auto duration = static_cast<double>(clock_of(inputs.emitter.duration, inputs, key));
        const auto pause =
            static_cast<double>(clock_of(inputs.emitter.pause, inputs, key_of(cycle + 1, inputs.stream)));
        if (length * (length + duration + pause) >= lap * lap) {
            const double stretch = lap / length;
            return {stretch, births > 0 ? whole_times(births * stretch / stretch_of_gaps(stretch)) / births : 1, cycle};
        }
        length += duration + pause;
        births += mean_rate(inputs, key) * duration / inputs.units_per_second;
    }
    return {};
}

void Schedule::fit_lap(const ScheduleInputs& inputs) {
    if (!runs_in_laps(inputs)) {
        return;
    }
    if (!has_lapped_ && cycle_ == 0) {
        lap_end_ = cycle_start_ + inputs.period;
    }
    if (inputs.emitter.def->duration) {
        fit_ = LapFit::of(inputs);
    }
}

void Schedule::begin_lap(Clock start, const ScheduleInputs& inputs) {
    has_lapped_ = true;
    lap_end_ = start + inputs.period;
    next_id_ = next_walk_id_ = 0;
    streamed_ = 0;
    flowed_ = {};
    rate_ = slope_ = walk_lead_ = 0;
    if (!inputs.emitter.def->duration) { // Its one cycle goes on, with the bursts that are timed from its start.
        begin_stretch(inputs);
        return;
    }
    cycle_ = 0;
    cycle_key_ = key_of(cycle_, inputs.stream);
    cycle_start_ = start;
    begin_cycle(inputs);
}

double Schedule::rate_in_lap(double wanted, const ScheduleInputs& inputs) const {
    if (cycle_end_ == never) {
        const auto lap = static_cast<double>(inputs.period);
        return whole_times(wanted * lap) / lap;
    }
    const auto unstretched = static_cast<double>(clock_of(inputs.emitter.duration, inputs, cycle_key_));
    return wanted * fit_.boost * unstretched / static_cast<double>(cycle_end_ - cycle_start_);
}

} // namespace motes::detail
