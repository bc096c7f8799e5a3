#include "sim/world/timing.hpp"

#include "base/diagnostics.hpp"
#include "compile/sub_emitter_graph.hpp"
#include "sim/motion/turbulence.hpp"

namespace motes::detail {
namespace {

// From then on its schedule emits nothing, or does the same in every period.
double steady_from(const ScheduleInputs& inputs) {
    const Emitter& emitter = inputs.emitter;
    const std::uint32_t seed = seed_of(0, inputs.run_seed);
    const auto delay = static_cast<double>(clock_of(emitter.delay, inputs, seed));
    if (emitter.def->duration) {
        return delay + (emitter.def->loop ? 0 : static_cast<double>(clock_of(emitter.duration, inputs, seed)));
    }
    double last_oddity = -1;
    for (std::size_t burst = 0; burst < emitter.bursts.size(); ++burst) {
        const BurstTimes rounds(inputs, burst, 0, seed, 1);
        const auto first = static_cast<double>(rounds.time_of(0));
        if (rounds.times() != never && rounds.times() > 0) {
            last_oddity = std::max(last_oddity, rounds.latest_end());
        } else if (rounds.times() == never && first + 1 >= rounds.interval()) {
            last_oddity = std::max(last_oddity, first);
        }
    }
    // A burst that other periods lack shifts the ids of all the rest of its own.
    const auto period = static_cast<double>(inputs.period);
    return delay + (is_periodic(inputs) ? (std::floor(last_oddity / period) + 1) * period : std::max(last_oddity, 0.0));
}

void list_roundings(const ScheduleInputs& inputs, std::vector<Rounding>& roundings) {
    const Emitter& emitter = inputs.emitter;
    const std::uint32_t seed = seed_of(0, inputs.run_seed);
    const double period = static_cast<double>(inputs.period) / inputs.units_per_second;
    const auto add = [&](std::string name, double wanted, double fitted) {
        if (std::abs(fitted - wanted) > 1e-6 * wanted) {
            roundings.push_back({emitter.name, std::move(name), wanted, fitted});
        }
    };
    const double rate = mean_rate(inputs, seed);
    if (is_periodic(inputs) && emitter.def->duration) {
        const PeriodFit fit = PeriodFit::of(inputs);
        const double duration = evaluate_once(emitter.duration, inputs.params, {seed});
        add("duration", duration, duration * fit.time_factor);
        add("rate", rate, rate * fit.boost / fit.time_factor);
    } else if (is_periodic(inputs)) {
        add("rate", rate, whole_times(rate * period) / period);
        for (std::size_t burst = 0; burst < emitter.bursts.size(); ++burst) {
            ScheduleInputs unfitted = inputs;
            unfitted.period = 0;
            add(key_path(key_path("bursts", burst), "every"),
                BurstTimes(unfitted, burst, 0, seed, 1).interval() / inputs.units_per_second,
                BurstTimes(inputs, burst, 0, seed, 1).interval() / inputs.units_per_second);
        }
    }
    if (emitter.step.reads(Input::noise_share)) {
        const double frequency = emitter.def->turbulence.frequency;
        add("turbulence.frequency", frequency, noise_changes(frequency, period) / period);
    }
}

} // namespace

Timing timing_of(const Simulation& sim, const EffectState& effect, std::size_t instance,
                 std::optional<int> period_ticks) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    struct GraphTiming {
        bool is_endless = false;
        double steady = 0;
        Clock prewarm = 0;
        Clock start = 0;
    };
    std::vector<GraphTiming> graphs(emitters.size());
    Timing timing;
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        ScheduleInputs inputs = sim.schedule_inputs(effect, emitter, instance);
        inputs.period = period_ticks ? *period_ticks * one_tick : inputs.period;
        const Clock prewarm = clock_of(emitters[emitter].prewarm, inputs, seed_of(0, inputs.run_seed));
        GraphTiming& graph = graphs[emitters[emitter].graph];
        graph = {graph.is_endless || emitters[emitter].is_endless(), std::max(graph.steady, steady_from(inputs)),
                 std::max(graph.prewarm, prewarm), start_of_part(inputs)};
        if (inputs.period > 0) {
            list_roundings(inputs, timing.roundings);
        }
    }
    GraphLifetimes lifetimes(*effect.program, effect.params_of(instance));
    for (std::size_t first = 0; first < emitters.size(); ++first) {
        const GraphTiming& graph = graphs[first];
        const double lifetime = lifetimes.seconds_of_graph(first);
        // The two ticks are for the dead that are still drawn between ticks.
        const auto end_of_lives_from = [&](double clock) {
            return (clock / one_tick + 2) / sim.tick_rate + lifetime * lifetime_margin;
        };
        // After a prewarm that ends within a tick, steps divide a life differently.
        const double steady = graph.steady - static_cast<double>(graph.prewarm);
        const double alike = graph.prewarm % one_tick == 0 ? steady : std::max(steady, 0.0);
        const double start = static_cast<double>(graph.start) / one_tick / sim.tick_rate;
        timing.settled_at =
            std::max({timing.settled_at, start, emitters[first].graph == first ? end_of_lives_from(alike) : 0});
        if (graph.is_endless) {
            timing.endless = true;
            timing.longest_life = std::max(timing.longest_life, lifetime);
            timing.full_at = std::max(timing.full_at, end_of_lives_from(steady));
        }
    }
    return timing;
}

} // namespace motes::detail
