// The pass of a tick that decides which births are let in, finds room for them, and groups them into blocks.
#include "sim/litter.hpp"
#include "sim/news.hpp"

namespace motes::detail {
namespace {

// The guess at a run's final size saves regrowing, but past this it is not worth the memory it might waste.
constexpr double largest_guess = 1024;

// About how many particles can be moved in the time that one is born.
constexpr std::size_t steps_in_a_birth = 8;

class Admissions {
public:
    Admissions(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), stats_(world.sim.stats), effect_(effect), emitter_index_(emitter),
          emitter_(effect.program->emitters[emitter]), pool_(effect.pools[emitter]) {
        world.broods.clear();
        world.litters.clear();
    }

    // Runs one run's clock through the tick. Orders come first, since they are born as it begins.
    void admit(std::size_t index, std::span<const Order> orders) {
        Run& run = pool_.runs[index];
        const InstanceState& instance = effect_.instances[index];
        ScheduleInputs inputs = world_.sim.schedule_inputs(effect_, emitter_index_, index);
        if (!emitter_.distance_rate.is(0) && run.step > 0 && instance.scale > 0) {
            inputs.travel = Point(instance.travel()).length() / instance.scale / static_cast<double>(run.step);
        }
        begin_run(run.schedule.clock() + run.step);
        for (const Order& order : orders) {
            Wave wave = run.schedule.extra_birth(order.id);
            wave.id_bits = id_by_hand;
            offer(wave, index, &order);
        }
        while (run.schedule.clock() < tick_end_) {
            std::optional<Wave> wave = run.schedule.next_wave(tick_end_, inputs);
            if (wave && instance.emitting) {
                wave->thin(world_.quality);
                offer(*wave, index);
            }
        }
        if (count_ > 0) {
            house(index, run.capacity == 0 ? guess_at_size(run, inputs) : 0);
        }
    }

    // The run's clock must already be at the tick's end.
    void admit_children(std::size_t index, std::span<const Spawn> spawns) {
        const Wave now = pool_.runs[index].schedule.extra_birth(0);
        begin_run(now.start);
        for (const Spawn& spawn : spawns) {
            Wave wave = spawn.wave;
            wave.start += now.start;
            wave.cycle_start = now.cycle_start;
            wave.cycle_end = now.cycle_end;
            offer(wave, index, nullptr, &spawn);
        }
        if (count_ > 0) {
            house(index, 0);
        }
    }

    // Bears all that have been let in.
    void bear() {
        const auto bear_some = [&](std::span<const Litter> litters, Workspace& workspace) {
            for (const Litter& litter : litters) {
                bear_litter(world_, effect_, emitter_index_, {&world_.broods[litter.first], litter.end - litter.first},
                            workspace);
            }
        };
        world_.chunks.run(world_.def.parallel_for, world_.litters, total_ * steps_in_a_birth, bear_some);

        for (const Brood& brood : world_.broods) {
            const auto deaths = static_cast<std::uint32_t>(brood.wave.count) - brood.survivors;
            pool_.runs[brood.run].live -= deaths;
            stats_.particles -= deaths;
        }
        if (emitter_.has_news) {
            gather_news_of_newborns(world_, effect_, emitter_index_);
        }
    }

private:
    void begin_run(Clock tick_end) {
        tick_end_ = tick_end;
        first_brood_ = world_.broods.size();
        count_ = 0;
    }

    // All the guesses together stay within the budget.
    std::size_t guess_at_size(const Run& run, const ScheduleInputs& inputs) const {
        const std::size_t fair_share = world_.def.max_particles / stats_.instances / effect_.pools.size();
        const double expected = run.schedule.expected_population(inputs) * world_.quality_share();
        return std::min(static_cast<std::size_t>(std::min(expected, largest_guess)), fair_share);
    }

    // Finds room for those that have been let into a run. `expected` is a guess at how many it will come to hold.
    void house(std::size_t index, std::size_t expected) {
        Run& run = pool_.runs[index];
        if (!world_.litters.reserve(world_.litters.size() + 2 * count_ / litter_size + 2) ||
            !pool_.append(run, count_, expected, world_.target)) {
            world_.broods.truncate(first_brood_);
            stats_.dropped_births += count_;
            return;
        }
        stats_.births += count_;
        stats_.particles += count_;
        run.live += static_cast<std::uint32_t>(count_);
        total_ += count_;
        group(index, run.used - static_cast<std::uint32_t>(count_));
    }

    // Cuts the wave down to what is let in.
    void offer(Wave& wave, std::size_t index, const Order* order = nullptr, const Spawn* spawn = nullptr) {
        const auto room_under = [&](std::size_t limit, std::size_t live) {
            return static_cast<std::int64_t>(limit) - static_cast<std::int64_t>(live + count_);
        };
        std::int64_t room = room_under(world_.def.max_particles, stats_.particles);
        room = spawn == nullptr ? std::min(room, world_.births_left) : room;
        if (const std::optional<int> limit = emitter_.def->max_particles) {
            const std::int64_t most = order == nullptr ? thinned(*limit, world_.quality) : *limit;
            room = std::min(room, room_under(static_cast<std::size_t>(most), pool_.runs[index].live));
        }
        const std::int64_t wanted = wave.count;
        if (wanted > room && order == nullptr) {
            skip_the_short_lived(index, wave, wanted - room);
        }
        wave.count = std::clamp<std::int64_t>(room, 0, wave.count);
        if (const auto count = static_cast<std::size_t>(wave.count);
            count > 0 && !world_.broods.reserve(world_.broods.size() + count / litter_size + 1)) {
            wave.count = 0;
        }
        for (std::int64_t done = 0; done < wave.count; done += std::int64_t{litter_size}) {
            world_.broods.push_reserved({wave, order, spawn, static_cast<std::uint32_t>(index)});
            Wave& part = world_.broods.back().wave;
            part.skip(done);
            part.count = std::min(part.count, std::int64_t{litter_size});
        }
        count_ += static_cast<std::size_t>(wave.count);
        world_.births_left -= spawn == nullptr ? wave.count : 0;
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
        for (auto i = static_cast<std::uint32_t>(first_brood_); i < world_.broods.size(); ++i) {
            const auto count = static_cast<std::uint32_t>(world_.broods[i].wave.count);
            if (std::exchange(needs_new_litter, false) || litters.back().particles + count > litter_size) {
                litters.push_reserved({i, i, 0});
            }
            litters.back().end += 1;
            litters.back().particles += count;
            world_.broods[i].slot = std::exchange(slot, slot + count);
        }
    }

    WorldState& world_;
    WorldStats& stats_;
    EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    Pool& pool_;
    Clock tick_end_ = 0;
    std::size_t first_brood_ = 0; // Of the current run.
    std::size_t count_ = 0;       // Let into it.
    std::size_t total_ = 0;
    std::size_t last_run_ = 0;
};

// Takes from the front of `items` those that `belong`.
template <class T, class Test>
std::span<const T> take_while(std::span<const T>& items, const Test& belongs) {
    const auto count = static_cast<std::size_t>(std::find_if_not(items.begin(), items.end(), belongs) - items.begin());
    return std::exchange(items, items.subspan(count)).first(count);
}

} // namespace

void bear_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                    std::span<const Order> orders) {
    Admissions admissions(world, effect, emitter);
    Run* const runs = effect.pools[emitter].runs.data();
    const bool can_be_quiet = effect.program->emitters[emitter].distance_rate.is(0);
    for (std::size_t index = range.first; index < range.end; ++index) {
        const std::span<const Order> own = take_while(orders, [&](const Order& order) { return order.run == index; });
        Schedule& schedule = runs[index].schedule;
        if (!own.empty() || !can_be_quiet || !schedule.pass_quietly(schedule.clock() + runs[index].step)) {
            admissions.admit(index, own);
        }
    }
    admissions.bear();
}

void bear_children(WorldState& world) {
    while (!world.spawns.empty()) {
        std::swap(world.spawns, world.due_spawns);
        world.spawns.clear();
        const auto key = [](const Spawn& it) {
            return std::tuple(it.effect, it.emitter, it.run, it.wave.start, it.sequence);
        };
        std::sort(world.due_spawns.begin(), world.due_spawns.end(),
                  [&](const Spawn& a, const Spawn& b) { return key(a) < key(b); });
        for (std::span<const Spawn> rest(world.due_spawns.data(), world.due_spawns.size()); !rest.empty();) {
            const Spawn& first = rest.front();
            std::span<const Spawn> of_emitter = take_while(
                rest, [&](const Spawn& it) { return it.effect == first.effect && it.emitter == first.emitter; });
            Admissions admissions(world, *first.effect, first.emitter);
            while (!of_emitter.empty()) {
                const std::uint32_t run = of_emitter.front().run;
                admissions.admit_children(run, take_while(of_emitter, [&](const Spawn& it) { return it.run == run; }));
            }
            admissions.bear();
        }
    }
}

} // namespace motes::detail
