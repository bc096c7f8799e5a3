#include "sim/emission/loop_period.hpp"

namespace motes::detail {
namespace {

// With more cycles than this in a period, the last is simply cut short.
constexpr std::uint32_t most_fitted_cycles = 1000;

} // namespace

double mean_rate(const ScheduleInputs& inputs, std::uint32_t cycle_seed) {
    const Formula& rate = inputs.emitter.rate;
    if (inputs.emitter.has_free_rate()) {
        return 0;
    }
    const auto at = [&](double progress) { return evaluate_once(rate, inputs.params, {cycle_seed, progress}); };
    const KeyTable* const curve = rate.curve();
    if (curve == nullptr) {
        return at(0);
    }
    double mean = 0;
    for (std::size_t k = 1; k < curve->times.size(); ++k) {
        const auto [from, to] = std::pair(curve->times[k - 1], curve->times[k]);
        mean += (at(from) + at(to)) / 2 * (to - from);
    }
    return mean;
}

// Takes cycles for as long as that brings their length nearer to the period's, as a ratio.
PeriodFit PeriodFit::of(const ScheduleInputs& inputs) {
    const auto period = static_cast<double>(inputs.period);
    double length = 0;
    double births = 0;
    for (std::uint32_t cycle = 0; cycle <= most_fitted_cycles; ++cycle) {
        const std::uint32_t seed = seed_of(cycle, inputs.run_seed);
        const auto duration = static_cast<double>(clock_of(inputs.emitter.duration, inputs, seed));
        const auto pause =
            static_cast<double>(clock_of(inputs.emitter.pause, inputs, seed_of(cycle + 1, inputs.run_seed)));
        if (length * (length + duration + pause) >= period * period) {
            const double time_factor = period / length;
            return {time_factor, births > 0 ? whole_times(births * time_factor / gap_factor(time_factor)) / births : 1,
                    cycle};
        }
        length += duration + pause;
        births += mean_rate(inputs, seed) * duration / inputs.units_per_second;
    }
    return {};
}

} // namespace motes::detail
