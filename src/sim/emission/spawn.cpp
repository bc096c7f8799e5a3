#include "sim/emission/spawn.hpp"

#include "sim/emission/spawn_batch.hpp"
#include "sim/events/event_records.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// The guess at a run's final size saves regrowing, but past this it is not worth the memory it might waste.
constexpr double largest_guess = 1024;

// About how many particles can be moved in the time that one is born.
constexpr std::size_t steps_in_a_birth = 8;

class Spawner {
public:
    Spawner(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), stats_(world.sim.stats), effect_(effect), emitter_index_(emitter),
          emitter_(effect.program->emitters[emitter]), pool_(effect.pools[emitter]) {
        world.spawn_requests.clear();
        world.spawn_batches.clear();
    }

    // Runs one run's clock through the tick. Manual particles come first, since they are born as it begins.
    void admit(std::size_t index, std::span<const ManualParticle> manual_particles) {
        Run& run = pool_.runs[index];
        const InstanceState& instance = effect_.instances[index];
        ScheduleInputs inputs = world_.sim.schedule_inputs(effect_, emitter_index_, index);
        if (!emitter_.distance_rate.is(0) && run.step > 0 && instance.scale > 0) {
            inputs.travel = Point(instance.travel()).length() / instance.scale / static_cast<double>(run.step);
        }
        begin_run(run.schedule.clock() + run.step);
        for (const ManualParticle& manual : manual_particles) {
            EmissionEvent emission = run.schedule.extra_birth(manual.id);
            emission.id_bits = id_manual;
            offer(emission, index, &manual);
        }
        while (run.schedule.clock() < tick_end_) {
            std::optional<EmissionEvent> emission = run.schedule.next_emission(tick_end_, inputs);
            if (emission && instance.emitting) {
                emission->thin(world_.quality);
                offer(*emission, index);
            }
        }
        if (count_ > 0) {
            allocate_slots(index, run.capacity == 0 ? guess_at_size(run, inputs) : 0);
        }
    }

    // The run's clock must already be at the tick's end.
    void admit_children(std::size_t index, std::span<const ChildEmission> all_children) {
        const EmissionEvent now = pool_.runs[index].schedule.extra_birth(0);
        begin_run(now.start);
        for (const ChildEmission& children : all_children) {
            EmissionEvent emission = children.emission;
            emission.start += now.start;
            emission.cycle_start = now.cycle_start;
            emission.cycle_end = now.cycle_end;
            offer(emission, index, nullptr, &children);
        }
        if (count_ > 0) {
            allocate_slots(index, 0);
        }
    }

    // Spawns all that have been let in.
    void spawn_admitted() {
        const auto spawn_some = [&](std::span<const SpawnBatch> batches, Workspace& workspace) {
            for (const SpawnBatch& batch : batches) {
                spawn_batch(world_, effect_, emitter_index_,
                            {&world_.spawn_requests[batch.first], batch.end - batch.first}, workspace);
            }
        };
        world_.chunks.run(world_.def.parallel_for, world_.spawn_batches, total_ * steps_in_a_birth, spawn_some);

        for (const SpawnRequest& request : world_.spawn_requests) {
            const auto deaths = static_cast<std::uint32_t>(request.emission.count) - request.survivors;
            assert(deaths <= pool_.runs[request.run].live);
            pool_.runs[request.run].live -= deaths;
            stats_.particles -= deaths;
        }
        if (emitter_.records_events) {
            collect_events_of_newborns(world_, effect_, emitter_index_);
        }
    }

private:
    void begin_run(Clock tick_end) {
        tick_end_ = tick_end;
        first_request_ = world_.spawn_requests.size();
        count_ = 0;
    }

    // All the guesses together stay within the budget.
    std::size_t guess_at_size(const Run& run, const ScheduleInputs& inputs) const {
        const std::size_t fair_share = world_.def.max_particles / stats_.instances / effect_.pools.size();
        const double expected = run.schedule.expected_population(inputs) * world_.quality_share();
        return std::min(static_cast<std::size_t>(std::min(expected, largest_guess)), fair_share);
    }

    // Finds room for those that have been let into a run. `expected` is a guess at how many it will come to hold.
    void allocate_slots(std::size_t index, std::size_t expected) {
        Run& run = pool_.runs[index];
        if (!world_.spawn_batches.reserve(world_.spawn_batches.size() + 2 * count_ / spawn_batch_size + 2) ||
            !pool_.append(run, count_, expected, world_.target)) {
            world_.spawn_requests.truncate(first_request_);
            stats_.dropped_births += count_;
            return;
        }
        stats_.births += count_;
        stats_.particles += count_;
        run.live += static_cast<std::uint32_t>(count_);
        total_ += count_;
        group(index, run.used - static_cast<std::uint32_t>(count_));
    }

    // Cuts the event down to what is let in.
    void offer(EmissionEvent& emission, std::size_t index, const ManualParticle* manual = nullptr,
               const ChildEmission* children = nullptr) {
        const auto room_under = [&](std::size_t limit, std::size_t live) {
            return static_cast<std::int64_t>(limit) - static_cast<std::int64_t>(live + count_);
        };
        std::int64_t room = room_under(world_.def.max_particles, stats_.particles);
        room = children == nullptr ? std::min(room, world_.births_left) : room;
        if (const std::optional<int> limit = emitter_.def->max_particles) {
            const std::int64_t most = manual == nullptr ? thinned(*limit, world_.quality) : *limit;
            room = std::min(room, room_under(static_cast<std::size_t>(most), pool_.runs[index].live));
        }
        const std::int64_t wanted = emission.count;
        if (wanted > room && manual == nullptr) {
            skip_the_short_lived(index, emission, wanted - room);
        }
        emission.count = std::clamp<std::int64_t>(room, 0, emission.count);
        if (const auto count = static_cast<std::size_t>(emission.count);
            count > 0 && !world_.spawn_requests.reserve(world_.spawn_requests.size() + count / spawn_batch_size + 1)) {
            emission.count = 0;
        }
        for (std::int64_t done = 0; done < emission.count; done += std::int64_t{spawn_batch_size}) {
            world_.spawn_requests.push_reserved({emission, manual, children, static_cast<std::uint32_t>(index)});
            EmissionEvent& part = world_.spawn_requests.back().emission;
            part.skip(done);
            part.count = std::min(part.count, std::int64_t{spawn_batch_size});
        }
        count_ += static_cast<std::size_t>(emission.count);
        world_.births_left -= children == nullptr ? emission.count : 0;
        stats_.dropped_births += static_cast<std::uint64_t>(wanted - emission.count);
    }

    // When not all fit, those that cannot live to the tick's end go first. Otherwise they would keep out later births
    // that do, and a limit would bite harder at a low tick rate.
    void skip_the_short_lived(std::size_t index, EmissionEvent& emission, std::int64_t most) const {
        const double life = greatest(emitter_.life, effect_.params_of(index)) * world_.sim.tick_rate * one_tick;
        const double cutoff = static_cast<double>(tick_end_ - emission.start) - life + 0.5;
        std::int64_t skipped = 0;
        for (std::int64_t end = std::min(most, emission.count); skipped < end && cutoff >= 0;) {
            const std::int64_t middle = skipped + (end - skipped) / 2;
            if (emission.offset(middle) <= cutoff) {
                skipped = middle + 1;
            } else {
                end = middle;
            }
        }
        emission.skip(skipped);
    }

    // Whether the run's newborns can go through the stages together with those of the run before.
    bool joins_last_batch(std::size_t index) {
        const std::size_t last = std::exchange(last_run_, index);
        return !world_.spawn_batches.empty() && runs_agree(Pass::step, effect_, emitter_index_, last, index) &&
               effect_.params_agree(last, index, emitter_.birth_params);
    }

    void group(std::size_t index, std::uint32_t slot) {
        Array<SpawnBatch>& spawn_batches = world_.spawn_batches;
        bool needs_new_batch = !joins_last_batch(index);
        for (auto i = static_cast<std::uint32_t>(first_request_); i < world_.spawn_requests.size(); ++i) {
            const auto count = static_cast<std::uint32_t>(world_.spawn_requests[i].emission.count);
            if (std::exchange(needs_new_batch, false) || spawn_batches.back().particles + count > spawn_batch_size) {
                spawn_batches.push_reserved({i, i, 0});
            }
            spawn_batches.back().end += 1;
            spawn_batches.back().particles += count;
            world_.spawn_requests[i].slot = std::exchange(slot, slot + count);
        }
    }

    WorldState& world_;
    WorldStats& stats_;
    EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    Pool& pool_;
    Clock tick_end_ = 0;
    std::size_t first_request_ = 0; // Of the current run.
    std::size_t count_ = 0;         // Let into it.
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

void spawn_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                     std::span<const ManualParticle> manual_particles) {
    Spawner spawner(world, effect, emitter);
    Run* const runs = effect.pools[emitter].runs.data();
    const bool can_be_quiet = effect.program->emitters[emitter].distance_rate.is(0);
    for (std::size_t index = range.first; index < range.end; ++index) {
        const std::span<const ManualParticle> own =
            take_while(manual_particles, [&](const ManualParticle& manual) { return manual.run == index; });
        Schedule& schedule = runs[index].schedule;
        if (!own.empty() || !can_be_quiet || !schedule.pass_quietly(schedule.clock() + runs[index].step)) {
            spawner.admit(index, own);
        }
    }
    assert(manual_particles.empty() && "they are sorted by run, and all in the range");
    spawner.spawn_admitted();
}

void spawn_children(WorldState& world) {
    while (!world.pending_children.empty()) {
        std::swap(world.pending_children, world.due_children);
        world.pending_children.clear();
        const auto sort_key = [](const ChildEmission& it) {
            return std::tuple(it.effect, it.emitter, it.run, it.emission.start, it.sequence);
        };
        std::sort(world.due_children.begin(), world.due_children.end(),
                  [&](const ChildEmission& a, const ChildEmission& b) { return sort_key(a) < sort_key(b); });
        for (std::span<const ChildEmission> rest(world.due_children.data(), world.due_children.size());
             !rest.empty();) {
            const ChildEmission& first = rest.front();
            std::span<const ChildEmission> of_emitter = take_while(rest, [&](const ChildEmission& it) {
                return it.effect == first.effect && it.emitter == first.emitter;
            });
            Spawner spawner(world, *first.effect, first.emitter);
            while (!of_emitter.empty()) {
                const std::uint32_t run = of_emitter.front().run;
                spawner.admit_children(run,
                                       take_while(of_emitter, [&](const ChildEmission& it) { return it.run == run; }));
            }
            spawner.spawn_admitted();
        }
    }
}

} // namespace motes::detail
