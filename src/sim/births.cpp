// The pass of a tick that decides which births are let in, finds room for them, and groups them into blocks.
#include "sim/litter.hpp"

namespace motes::detail {
namespace {

// The guess at a run's final size saves regrowing, but past this it is not worth the memory it might waste.
constexpr double largest_guess = 1024;

class Admissions {
public:
    Admissions(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), stats_(world.sim.stats), effect_(effect), emitter_index_(emitter),
          emitter_(effect.program->emitters[emitter]), pool_(effect.pools[emitter]) {}

    // Runs one run's clock through the tick. Orders come first, since they are born as it begins.
    void admit(std::size_t index, std::span<const Order> orders) {
        Run& run = pool_.runs[index];
        const ScheduleInputs inputs = world_.sim.schedule_inputs(effect_, emitter_index_, index);
        tick_end_ = run.schedule.clock() + run.step;
        world_.admitted.clear();
        count_ = 0;
        for (const Order& order : orders) {
            offer(index, run.schedule.extra_birth(order.id), &order);
        }
        while (std::optional<Wave> wave = run.schedule.next_wave(tick_end_, inputs)) {
            if (effect_.instances[index].emitting) {
                wave->thin(world_.quality);
                offer(index, *wave, nullptr);
            }
        }
        if (count_ == 0) {
            return;
        }

        const double expected =
            run.capacity == 0 ? run.schedule.expected_population(inputs) * world_.quality_share() : 0;
        const std::size_t most_broods = world_.admitted.size() + count_ / litter_size + 1;
        if (!world_.broods.reserve(world_.broods.size() + most_broods) ||
            !world_.litters.reserve(world_.litters.size() + count_ / litter_size + 2) ||
            !pool_.append(run, count_, static_cast<std::size_t>(std::min(expected, largest_guess)), world_.target)) {
            stats_.dropped_births += count_;
            return;
        }
        stats_.births += count_;
        stats_.particles += count_;
        run.live += static_cast<std::uint32_t>(count_);
        total_ += count_;
        group(index, run.used - static_cast<std::uint32_t>(count_));
    }

    std::size_t total() const { return total_; }

private:
    void offer(std::size_t index, Wave wave, const Order* order) {
        const auto room_under = [&](std::size_t limit, std::size_t live) {
            return static_cast<std::int64_t>(limit) - static_cast<std::int64_t>(live + count_);
        };
        std::int64_t room = room_under(world_.def.max_particles, stats_.particles);
        if (const std::optional<int> limit = emitter_.def->max_particles) {
            const std::int64_t most = order == nullptr ? thinned(*limit, world_.quality) : *limit;
            room = std::min(room, room_under(static_cast<std::size_t>(most), pool_.runs[index].live));
        }
        const std::int64_t wanted = wave.count;
        if (wanted > room && order == nullptr) {
            skip_the_short_lived(index, wave, wanted - room);
        }
        wave.count = std::clamp<std::int64_t>(room, 0, wave.count);
        if (wave.count > 0 && !world_.admitted.push_back({wave, order, static_cast<std::uint32_t>(index)})) {
            wave.count = 0;
        }
        count_ += static_cast<std::size_t>(wave.count);
        stats_.dropped_births += static_cast<std::uint64_t>(wanted - wave.count);
    }

    // When not all fit, those that cannot live to the tick's end go first. Otherwise they would keep out later births
    // that do, and a limit would bite harder at a low tick rate.
    void skip_the_short_lived(std::size_t index, Wave& wave, std::int64_t most) const {
        const double life = greatest(emitter_.life, effect_.params_of(index)) * world_.sim.tick_rate * one_tick;
        const double cutoff = static_cast<double>(tick_end_ - wave.start) - life + 0.5;
        std::int64_t skipped = 0;
        for (std::int64_t end = std::min(most, wave.count); skipped < end && cutoff >= 0;) {
            const std::int64_t middle = skipped + (end - skipped) / 2;
            if (wave.offset(middle) <= cutoff) {
                skipped = middle + 1;
            } else {
                end = middle;
            }
        }
        wave.skip(skipped);
    }

    // Whether the run's newborns can go through the stages together with those of the run before.
    bool joins_last_litter(std::size_t index) {
        const std::size_t last = std::exchange(last_run_, index);
        return !world_.litters.empty() && runs_agree(Pass::step, effect_, emitter_index_, last, index) &&
               effect_.params_agree(last, index, emitter_.birth_params);
    }

    void group(std::size_t index, std::uint32_t slot) {
        Array<Litter>& litters = world_.litters;
        bool needs_new_litter = !joins_last_litter(index);
        for (Brood rest : world_.admitted) {
            while (rest.wave.count > 0) {
                if (needs_new_litter || litters.back().particles == litter_size) {
                    const auto first = static_cast<std::uint32_t>(world_.broods.size());
                    litters.push_reserved({first, first, 0});
                    needs_new_litter = false;
                }
                const auto count = static_cast<std::uint32_t>(
                    std::min(rest.wave.count, static_cast<std::int64_t>(litter_size - litters.back().particles)));
                Brood brood = rest;
                brood.wave.count = count;
                brood.slot = slot;
                world_.broods.push_reserved(brood);
                litters.back().end += 1;
                litters.back().particles += count;
                slot += count;
                rest.wave.skip(count);
            }
        }
    }

    WorldState& world_;
    WorldStats& stats_;
    EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    Pool& pool_;
    Clock tick_end_ = 0;
    std::size_t count_ = 0; // Let into the current run.
    std::size_t total_ = 0;
    std::size_t last_run_ = 0;
};

} // namespace

void bear_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                    std::span<const Order> orders) {
    world.broods.clear();
    world.litters.clear();
    Admissions admissions(world, effect, emitter);
    for (std::size_t index = range.first; index < range.end; ++index) {
        std::size_t own_orders = 0;
        while (own_orders < orders.size() && orders[own_orders].run == index) {
            ++own_orders;
        }
        admissions.admit(index, orders.first(own_orders));
        orders = orders.subspan(own_orders);
    }

    const auto bear = [&](const Litter& litter, Workspace& workspace) {
        bear_litter(world, effect, emitter, {&world.broods[litter.first], litter.end - litter.first}, workspace);
    };
    world.chunks.run(world.def.parallel_for, world.litters, admissions.total(), bear);

    for (const Brood& brood : world.broods) {
        const auto deaths = static_cast<std::uint32_t>(brood.wave.count) - brood.survivors;
        effect.pools[emitter].runs[brood.run].live -= deaths;
        world.sim.stats.particles -= deaths;
    }
}

} // namespace motes::detail
