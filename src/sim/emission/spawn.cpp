#include "sim/emission/spawn.hpp"

#include "sim/emission/spawn_batch.hpp"
#include "sim/events/event_records.hpp"
#include "sim/world/profile.hpp"
#include "simd/prefetch.hpp"
#include "vm/machine.hpp"

namespace motes::detail {
namespace {

// About how many particles can be moved in the time that one is born.
constexpr std::size_t steps_in_a_birth = 8;

// Runs must be let into in order.
class Spawner {
public:
    Spawner(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), stats_(world.sim.stats), effect_(effect), emitter_index_(emitter),
          emitter_(effect.program->emitters[emitter]), pool_(effect.pools[emitter]), requests_(world.spawn_requests) {
        requests_.clear();
    }

    // Takes one run's schedule through the step. Manual particles come first, since they are born as it begins.
    void admit(std::size_t index, std::span<const ManualParticle> manual_particles) {
        Run& run = pool_.runs[index];
        Schedule& schedule = pool_.schedules[index];
        const InstanceState& instance = effect_.instances[index];
        ScheduleInputs inputs = world_.sim.schedule_inputs(effect_, emitter_index_, index);
        if (!emitter_.distance_rate.is(0) && run.step > 0 && instance.scale > 0) {
            inputs.travel = Point(instance.travel()).length() / instance.scale / static_cast<double>(run.step);
        }
        schedule.pass_to(run.clock - run.step);
        for (const ManualParticle& manual : manual_particles) {
            EmissionEvent emission = schedule.extra_birth(manual.id);
            emission.id_bits = id_manual;
            offer(emission, index, &manual);
        }
        while (schedule.clock() < run.clock) {
            std::optional<EmissionEvent> emission = schedule.next_emission(run.clock, inputs);
            if (emission && instance.emitting) {
                emission->thin(world_.quality);
                offer(*emission, index);
            }
        }
        run.quiet_until = schedule.quiet_until();
    }

    // The run's schedule must have been taken through the step.
    void admit(const ChildEmission& children) {
        EmissionEvent emission = {.first_id = children.first_id,
                                  .count = children.count,
                                  .even_total = children.even_total,
                                  .start = pool_.runs[children.run].clock + children.start,
                                  .lead = children.lead,
                                  .rate = children.rate,
                                  .quality = world_.quality,
                                  .phase = children.phase};
        if (emitter_.reads_progress()) {
            const EmissionEvent now = pool_.schedules[children.run].extra_birth(0);
            emission.cycle_start = now.cycle_start;
            emission.cycle_end = now.cycle_end;
        }
        offer(emission, children.run, nullptr, &children);
    }

    // Spawns all that have been let in.
    void spawn_admitted() {
        if (requests_.empty()) {
            return;
        }
        prefetch_routine(emitter_.birth);
        if (!find_slots()) {
            drop_admitted();
            return;
        }
        const auto spawn_some = [&](std::span<const SpawnBatch> batches, float* workspace) {
            for (const SpawnBatch& batch : batches) {
                spawn_batch(world_, effect_, emitter_index_, {&requests_[batch.first], batch.end - batch.first},
                            workspace);
            }
        };
        world_.chunks.run(world_.def.parallel_for, world_.spawn_batches, total_ * steps_in_a_birth, spawn_some);
        for (const SpawnRequest& request : requests_) {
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
    // Cuts the event down to what is let in.
    void offer(EmissionEvent& emission, std::size_t index, const ManualParticle* manual = nullptr,
               const ChildEmission* children = nullptr) {
        Run& run = pool_.runs[index];
        auto room = static_cast<std::int64_t>(world_.def.max_particles) - static_cast<std::int64_t>(stats_.particles);
        room = children == nullptr ? std::min(room, world_.births_left) : room;
        if (const std::optional<int> limit = emitter_.def->max_particles) {
            room = std::min(room, (manual == nullptr ? thinned(*limit, world_.quality) : *limit) - run.live);
        }
        const std::int64_t wanted = emission.count;
        if (wanted > room && manual == nullptr) {
            skip_the_short_lived(index, emission, wanted - room);
        }
        auto count = static_cast<std::uint32_t>(std::clamp<std::int64_t>(room, 0, emission.count));
        if (count > 0 && !requests_.reserve(requests_.size() + count / block_size + 1)) {
            count = 0;
        }
        for (std::uint32_t done = 0; done < count; done += block_size) {
            requests_.push_reserved({emission, manual, children, static_cast<std::uint32_t>(index)});
            EmissionEvent& part = requests_.back().emission;
            part.skip(done);
            part.count = std::min<std::int64_t>(count - done, block_size);
        }
        run.incoming += count;
        run.live += count;
        run.expect_more(count, !emission.is_burst());
        total_ += count;
        stats_.particles += count;
        stats_.births += count;
        stats_.dropped_births += static_cast<std::uint64_t>(wanted - count);
        world_.births_left -= children == nullptr ? count : 0;
    }

    // When not all fit, those that cannot live to the tick's end go first. Otherwise they would keep out later births
    // that do, and a limit would bite harder at a low tick rate.
    void skip_the_short_lived(std::size_t index, EmissionEvent& emission, std::int64_t most) const {
        const double life = greatest(emitter_.life, effect_.params_of(index)) * world_.sim.tick_rate * one_tick;
        const double cutoff = static_cast<double>(pool_.runs[index].clock - emission.start) - life + 0.5;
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

    // Also groups the requests into batches.
    bool find_slots() {
        Array<SpawnBatch>& batches = world_.spawn_batches;
        batches.clear();
        if (!batches.reserve(2 * total_ / block_size + 1)) {
            return false;
        }
        const auto has_room = [&](const SpawnRequest& request) { return pool_.make_room(request.run); };
        if (std::all_of(requests_.begin(), requests_.end(), has_room)) {
            pool_.seal();
        } else if (!pool_.repack(world_.is_seeking ? Repack::for_seek : Repack::for_births, world_.target,
                                 world_.repacking)) {
            return false;
        }
        for (std::uint32_t i = 0; i < requests_.size(); ++i) {
            const auto count = static_cast<std::uint32_t>(requests_[i].emission.count);
            if (batches.empty() || batches.back().particles + count > block_size) {
                batches.push_reserved({i, i, 0});
            }
            batches.back().end += 1;
            batches.back().particles += count;
            Run& run = pool_.runs[requests_[i].run];
            requests_[i].slot = run.first + run.used;
            run.used += count;
            run.incoming -= count;
            assert(run.used <= run.capacity);
        }
        return true;
    }

    void drop_admitted() {
        for (const SpawnRequest& request : requests_) {
            Run& run = pool_.runs[request.run];
            run.live -= std::exchange(run.incoming, 0);
        }
        stats_.particles -= total_;
        stats_.births -= total_;
        stats_.dropped_births += total_;
    }

    WorldState& world_;
    WorldStats& stats_;
    EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    Pool& pool_;
    Array<SpawnRequest>& requests_;
    std::size_t total_ = 0;
};

} // namespace

void spawn_particles(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                     std::span<const ManualParticle> manual_particles) {
    Spawner spawner(world, effect, emitter);
    const Run* const runs = effect.pools[emitter].runs.data();
    const bool emits_by_distance = !effect.program->emitters[emitter].distance_rate.is(0);
    for (std::size_t index = range.first; index < range.end; ++index) {
        if (runs[index].clock >= runs[index].quiet_until) {
            prefetch_items(&effect.pools[emitter].schedules[index], 1);
        }
    }
    for (std::size_t index = range.first; index < range.end; ++index) {
        std::size_t own = 0;
        while (own < manual_particles.size() && manual_particles[own].run == index) {
            ++own;
        }
        if (runs[index].clock >= runs[index].quiet_until || own > 0 ||
            (emits_by_distance && effect.instances[index].travel() != Vec2{})) {
            spawner.admit(index, manual_particles.first(own));
            manual_particles = manual_particles.subspan(own);
        }
    }
    assert(manual_particles.empty() && "they are sorted by run, and all in the range");
    spawner.spawn_admitted();
}

void spawn_children(WorldState& world) {
    while (world.children.begin_round(world.sim.stats)) {
        const std::span<const std::uint32_t> order = world.children.order();
        for (std::size_t i = 0; i < order.size();) {
            const ChildEmission& first = world.children.due(order[i]);
            const auto is_alike = [&](const ChildEmission& it) {
                return it.effect == first.effect && it.emitter == first.emitter;
            };
            const Stopwatch stopwatch(world, world.sim.effects[first.effect], Phase::spawn);
            Spawner spawner(world, world.sim.effects[first.effect], first.emitter);
            for (; i < order.size() && is_alike(world.children.due(order[i])); ++i) {
                spawner.admit(world.children.due(order[i]));
            }
            spawner.spawn_admitted();
        }
    }
}

} // namespace motes::detail
