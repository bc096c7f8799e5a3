// What can be told of an instance's future without playing it.
#include "base/diagnostics.hpp"
#include "effect/families.hpp"
#include "sim/controls.hpp"

namespace motes {
namespace detail {
namespace {

// From then on its schedule bears nothing, or does the same in every lap.
double steady_from(const ScheduleInputs& inputs) {
    const Emitter& emitter = inputs.emitter;
    const std::uint32_t key = key_of(0, inputs.stream);
    const auto delay = static_cast<double>(clock_of(emitter.delay, inputs, key));
    if (emitter.def->duration) {
        return delay + (emitter.def->loop ? 0 : static_cast<double>(clock_of(emitter.duration, inputs, key)));
    }
    double last_oddity = -1;
    for (std::size_t burst = 0; burst < emitter.bursts.size(); ++burst) {
        const Rounds rounds(inputs, burst, 0, key, 1);
        const auto first = static_cast<double>(rounds.time_of(0));
        if (rounds.times() != never && rounds.times() > 0) {
            last_oddity = std::max(last_oddity, first + static_cast<double>(rounds.times() - 1) * rounds.interval());
        } else if (rounds.times() == never && first + 1 >= rounds.interval()) {
            last_oddity = std::max(last_oddity, first);
        }
    }
    // A burst that other laps lack shifts the ids of all the rest of its own.
    const auto lap = static_cast<double>(inputs.period);
    return delay + (runs_in_laps(inputs) ? (std::floor(last_oddity / lap) + 1) * lap : std::max(last_oddity, 0.0));
}

void list_roundings(const ScheduleInputs& inputs, std::vector<Rounding>& roundings) {
    const Emitter& emitter = inputs.emitter;
    const std::uint32_t key = key_of(0, inputs.stream);
    const double period = static_cast<double>(inputs.period) / inputs.units_per_second;
    const auto add = [&](std::string name, double wanted, double fitted) {
        if (std::abs(fitted - wanted) > 1e-6 * wanted) {
            roundings.push_back({emitter.name, std::move(name), wanted, fitted});
        }
    };
    const double rate = mean_rate(inputs, key);
    if (runs_in_laps(inputs) && emitter.def->duration) {
        const LapFit fit = LapFit::of(inputs);
        const double duration = evaluate_once(emitter.duration, inputs.params, key);
        add("duration", duration, duration * fit.time_factor);
        add("rate", rate, rate * fit.boost / fit.time_factor);
    } else if (runs_in_laps(inputs)) {
        add("rate", rate, whole_times(rate * period) / period);
        for (std::size_t burst = 0; burst < emitter.bursts.size(); ++burst) {
            add(key_path(key_path("bursts", burst), "every"),
                evaluate_once(emitter.bursts[burst].every, inputs.params, key),
                Rounds(inputs, burst, 0, key, 1).interval() / inputs.units_per_second);
        }
    }
    if (!emitter.turbulence_speed.is(0)) {
        const double frequency = emitter.def->turbulence.frequency;
        add("turbulence.frequency", frequency, noise_changes(frequency, period) / period);
    }
}

} // namespace
} // namespace detail

Timing World::timing(Instance instance, std::optional<int> period_ticks) const {
    using namespace detail;
    const Simulation& sim = state_->sim;
    const Address* const address = sim.find(instance);
    if (address == nullptr || !accepts_period(*state_, period_ticks.value_or(0))) {
        return {};
    }
    const EffectState& effect = sim.effects[address->effect];
    const std::vector<Emitter>& emitters = effect.program->emitters;
    struct Family {
        bool is_endless = false;
        double steady = 0;
        Clock prewarm = 0;
    };
    std::vector<Family> families(emitters.size());
    Timing timing;
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        ScheduleInputs inputs = sim.schedule_inputs(effect, emitter, address->index);
        inputs.period = period_ticks ? *period_ticks * one_tick : inputs.period;
        const Clock prewarm = clock_of(emitters[emitter].prewarm, inputs, key_of(0, inputs.stream));
        Family& family = families[emitters[emitter].family];
        family = {family.is_endless || is_endless(emitters[emitter]), std::max(family.steady, steady_from(inputs)),
                  std::max(family.prewarm, prewarm)};
        if (inputs.period > 0) {
            list_roundings(inputs, timing.roundings);
        }
    }
    Lineages lineages(*effect.program, effect.params_of(address->index));
    for (std::size_t first = 0; first < emitters.size(); ++first) {
        const Family& family = families[first];
        const double lifetime = lineages.seconds_of_family(first);
        // The two ticks are for the dead that are still drawn between ticks.
        const auto end_of_lives_from = [&](double clock) {
            return (clock / one_tick + 2) / sim.tick_rate + lifetime * lifetime_margin;
        };
        // After a prewarm that ends within a tick, steps divide a life differently.
        const double steady = family.steady - static_cast<double>(family.prewarm);
        const double alike = family.prewarm % one_tick == 0 ? steady : std::max(steady, 0.0);
        timing.settled_at = std::max(timing.settled_at, emitters[first].family == first ? end_of_lives_from(alike) : 0);
        if (family.is_endless) {
            timing.endless = true;
            timing.longest_life = std::max(timing.longest_life, lifetime);
            timing.full_at = std::max(timing.full_at, end_of_lives_from(steady));
        }
    }
    return timing;
}

} // namespace motes
