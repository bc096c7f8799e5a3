#include "sim/emission/spawn.hpp"

#include "compile/particle_ranges.hpp"
#include "sim/collision/stand_ins.hpp"
#include "sim/emission/spawn_jobs.hpp"
#include "sim/world/profile.hpp"
#include "simd/prefetch.hpp"

namespace motes::detail {
namespace {

// Makes the spawn job of one pool. Runs must be let into in order.
class Admission {
public:
    Admission(WorldState& world, EffectState& effect, std::size_t emitter)
        : world_(world), stats_(world.sim.stats), effect_(effect), emitter_index_(emitter),
          emitter_(effect.program->emitters[emitter]), runs_(effect.pools[emitter].runs),
          requests_(world.spawn_requests), stopwatch_(world, effect, Phase::spawn) {
        if (world.spawn_jobs.empty()) {
            requests_.clear();
        }
        first_request_ = requests_.size();
    }

    // Takes one run's schedule through the step, and returns how many passes that took. Manual particles come first,
    // since they are born as it begins.
    std::uint32_t admit(std::size_t index, std::span<const ManualParticle> manual_particles) {
        Run& run = runs_[index];
        for (const ManualParticle& manual : manual_particles) {
            EmissionEvent emission = extra_birth(run, manual.id);
            emission.start = run.clock - run.step;
            emission.id_bits = id_manual;
            offer(emission, index, &manual);
        }
        Schedule* const schedule = runs_.schedule_of(run);
        if (schedule == nullptr) {
            return 0;
        }
        const InstanceState& instance = effect_.instances[index];
        ScheduleInputs inputs = world_.sim.schedule_inputs(effect_, emitter_index_, index);
        if (emitter_.emits_by_distance && run.step > 0) {
            const double scale = instance.scale * evaluate_once(emitter_.scale, inputs.params);
            inputs.travel = scale > 0 ? Point(instance.travel()).length() / scale / static_cast<double>(run.step) : 0;
        }
        const std::uint32_t iterations = schedule->iterations();
        schedule->pass_to(run.clock - run.step);
        while (schedule->clock() < run.clock) {
            std::optional<EmissionEvent> emission = schedule->next_emission(run.clock, inputs);
            if (emission && instance.emitting) {
                emission->thin(world_.quality_of(emitter_));
                offer(*emission, index);
            }
        }
        const std::uint32_t passes = schedule->iterations() - iterations;
        run.quiet_until = schedule->quiet_until();
        if (schedule->is_spent(emitter_)) {
            runs_.drop_schedule(run);
        }
        return passes;
    }

    // The run's schedule must have been taken through the step.
    void admit(const ChildEmission& children) {
        EmissionEvent emission = {.first_id = children.first_id,
                                  .count = children.count,
                                  .even_total = children.is_even ? children.total : 0,
                                  .total = children.total,
                                  .start = runs_[children.run].clock + children.start,
                                  .lead = children.lead,
                                  .rate = children.rate,
                                  .quality = world_.quality_of(emitter_),
                                  .phase = children.phase};
        if (emitter_.reads_progress) {
            const EmissionEvent now = extra_birth(runs_[children.run], 0);
            emission.cycle_start = now.cycle_start;
            emission.cycle_end = now.cycle_end;
        }
        offer(emission, children.run, nullptr, &children);
    }

    // Threads share the jobs of all pools. Without them, each is run at once, while its pool is in cache.
    void finish() {
        stopwatch_.pause();
        if (total_ > 0) {
            world_.spawn_jobs.push_reserved({&effect_, static_cast<std::uint32_t>(emitter_index_),
                                             static_cast<std::uint32_t>(first_request_),
                                             static_cast<std::uint32_t>(requests_.size()), total_});
            if (!world_.def.parallel_for) {
                run_spawn_jobs(world_);
            }
        }
    }

private:
    EmissionEvent extra_birth(const Run& run, std::uint32_t id) const {
        const Schedule* const schedule = runs_.schedule_of(run);
        return schedule != nullptr ? schedule->extra_birth(id) : Schedule::spent(run.seed).extra_birth(id);
    }

    std::int64_t room_for(std::int64_t births) {
        const auto room = [&] {
            return static_cast<std::int64_t>(world_.def.max_particles) - static_cast<std::int64_t>(stats_.particles);
        };
        // Some of the births of earlier jobs may die at once, and what is let in must not depend on threads.
        if (births > room() && !world_.spawn_jobs.empty()) {
            stopwatch_.pause();
            run_spawn_jobs(world_);
            stopwatch_.resume();
        }
        return room();
    }

    // Each batch has a request of its own, so there is then room for those too.
    bool reserve_requests(std::size_t more) {
        return requests_.reserve(requests_.size() + more) && world_.spawn_batches.reserve(requests_.size() + more) &&
               world_.spawn_jobs.reserve(world_.spawn_jobs.size() + 1);
    }

    // Cuts the event down to what is let in.
    void offer(EmissionEvent& emission, std::size_t index, const ManualParticle* manual = nullptr,
               const ChildEmission* children = nullptr) {
        Run& run = runs_[index];
        std::int64_t room = room_for(emission.count);
        room = children == nullptr ? std::min(room, world_.births_left) : room;
        if (const std::optional<int> limit = emitter_.max_particles) {
            const std::int64_t most = manual == nullptr ? thinned(*limit, world_.quality_of(emitter_)) : *limit;
            room = std::min(room, most - (emitter_.replaces_oldest ? 0 : run.live));
            if (emitter_.replaces_oldest) { // The rest would be replaced at once.
                emission.skip(std::max<std::int64_t>(emission.count - most, 0));
            }
        }
        const std::int64_t wanted = emission.count;
        if (wanted > room && manual == nullptr) {
            skip_the_short_lived(index, emission, wanted - room);
        }
        auto count = static_cast<std::uint32_t>(std::clamp<std::int64_t>(room, 0, emission.count));
        if (count > 0 && !reserve_requests(count / block_size + 1)) {
            count = 0;
        }
        if (count > 0 && total_ == 0 && !world_.def.parallel_for) {
            prefetch_spawning(emitter_);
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
        const double life = longest_life_of(emitter_, effect_.params_of(index)) * world_.sim.tick_rate * one_tick;
        const double cutoff = static_cast<double>(runs_[index].clock - emission.start) - life + 0.5;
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

    WorldState& world_;
    WorldStats& stats_;
    EffectState& effect_;
    std::size_t emitter_index_;
    const Emitter& emitter_;
    RunTable& runs_;
    Array<SpawnRequest>& requests_;
    Stopwatch stopwatch_; // Jobs are timed by themselves.
    std::size_t first_request_ = 0;
    std::uint32_t total_ = 0;
};

} // namespace

std::uint64_t admit_births(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range,
                           std::span<const ManualParticle> manual_particles) {
    Admission admission(world, effect, emitter);
    const RunTable& runs = effect.pools[emitter].runs;
    const bool emits_by_distance = effect.program->emitters[emitter].emits_by_distance;
    std::uint64_t passes = 0;
    if (!runs.schedules().empty() || !manual_particles.empty()) {
        if (range.end - range.first > 1) {
            prefetch_front(runs.schedules());
        }
        for (std::size_t index = range.first; index < range.end; ++index) {
            std::size_t own = 0;
            while (own < manual_particles.size() && manual_particles[own].run == index) {
                ++own;
            }
            if (runs[index].clock >= runs[index].quiet_until || own > 0 ||
                (emits_by_distance && effect.instances[index].travel() != Vec2{})) {
                passes += admission.admit(index, manual_particles.first(own));
                manual_particles = manual_particles.subspan(own);
            }
        }
    }
    assert(manual_particles.empty() && "they are sorted by run, and all in the range");
    admission.finish();
    return passes;
}

void spawn_admitted(WorldState& world) {
    for (run_spawn_jobs(world); world.children.begin_round(world.sim.stats); run_spawn_jobs(world)) {
        const std::span<const std::uint32_t> order = world.children.order();
        for (std::size_t i = 0; i < order.size();) {
            const ChildEmission& first = world.children.due(order[i]);
            const auto is_alike = [&](const ChildEmission& it) {
                return it.effect == first.effect && it.emitter == first.emitter;
            };
            Admission admission(world, world.sim.effects[first.effect], first.emitter);
            for (; i < order.size() && is_alike(world.children.due(order[i])); ++i) {
                admission.admit(world.children.due(order[i]));
            }
            admission.finish();
        }
    }
    // That was the tick's last step.
    admit_stand_ins(world);
    world.sim.stats.dropped_events += world.is_seeking ? 0 : world.hits.refusals();
    world.hits.clear();
}

} // namespace motes::detail
