#include "sim/emission/spawn_jobs.hpp"

#include "sim/emission/spawn_batch.hpp"
#include "sim/events/event_records.hpp"
#include "sim/motion/stepper.hpp"
#include "sim/world/profile.hpp"
#include "vm/machine.hpp"

namespace motes::detail {
namespace {

// A birth takes about as long as moving eight particles. A pool that is still to find its slots may be repacked.
std::size_t cost_of_batch(const SpawnBatch& batch) {
    const SpawnJob& job = *batch.job;
    const std::size_t slots = job.state == SpawnJob::State::admitted ? job.effect->pools[job.emitter].slots() : 0;
    return 8 * std::min<std::size_t>(job.particles, block_size) + slots / 4;
}

std::span<SpawnRequest> requests_of(WorldState& world, const SpawnJob& job) {
    return {&world.spawn_requests[job.first], job.end - job.first};
}

// `repack(pool, why)` is called if a run needs more room than it can be given where it is.
template <class Repacker>
void find_slots(WorldState& world, SpawnJob& job, const Repacker& repack) {
    Pool& pool = job.effect->pools[job.emitter];
    const std::span<SpawnRequest> requests = requests_of(world, job);
    const auto has_room = [&](const SpawnRequest& request) { return pool.make_room(request.run); };
    const bool all_have_room = std::all_of(requests.begin(), requests.end(), has_room);
    pool.seal();
    if (!all_have_room && !repack(pool, world.is_seeking ? Repack::for_seek : Repack::for_births)) {
        return;
    }
    for (SpawnRequest& request : requests) {
        const auto count = static_cast<std::uint32_t>(request.emission.count);
        Run& run = pool.runs[request.run];
        request.slot = run.first + run.used;
        run.used += count;
        run.incoming -= count;
        assert(run.used <= run.capacity);
    }
    job.state = SpawnJob::State::has_slots;
}

// Only the calling thread may use the game's allocator.
void find_slots_in_chunk(WorldState& world, SpawnJob& job, float* workspace) {
    find_slots(world, job, [&](Pool& pool, Repack why) {
        return pool.floats_to_repack(why, job.particles) <= world.chunks.workspace_size() &&
               pool.repack(why, {world.target, workspace, false, job.particles});
    });
}

void find_slots_or_drop(WorldState& world, SpawnJob& job) {
    find_slots(world, job, [&](Pool& pool, Repack why) { return world.repack(pool, why, job.particles); });
    if (job.state == SpawnJob::State::has_slots) {
        return;
    }
    for (const SpawnRequest& request : requests_of(world, job)) {
        Run& run = job.effect->pools[job.emitter].runs[request.run];
        run.live -= std::exchange(run.incoming, 0);
    }
    world.sim.stats.particles -= job.particles;
    world.sim.stats.births -= job.particles;
    world.sim.stats.dropped_births += job.particles;
    job.state = SpawnJob::State::dropped;
}

void run_batch(WorldState& world, const SpawnBatch& batch, float* workspace) {
    SpawnJob& job = *batch.job;
    const Stopwatch stopwatch(world, *job.effect, Phase::spawn);
    if (world.def.parallel_for) { // Otherwise, that was done as the births were let in.
        prefetch_spawning(job.effect->program->emitters[job.emitter]);
    }
    if (job.state == SpawnJob::State::admitted) {
        find_slots_in_chunk(world, job, workspace);
    }
    if (job.state == SpawnJob::State::has_slots) {
        spawn_batch(world, *job.effect, job.emitter, {&world.spawn_requests[batch.first], batch.end - batch.first},
                    workspace);
    }
}

// A job of one batch finds its slots on the thread that spawns it. The batches of a larger one all need theirs first.
void add_batches(WorldState& world, SpawnJob& job) {
    if (job.particles > block_size || !world.def.parallel_for) {
        const Stopwatch stopwatch(world, *job.effect, Phase::spawn);
        find_slots_or_drop(world, job);
    }
    for (SpawnBatch batch = {&job, job.first, job.first}; batch.first < job.end; batch.first = batch.end) {
        for (std::int64_t room = block_size;
             batch.end < job.end && (room -= world.spawn_requests[batch.end].emission.count) >= 0;) {
            batch.end += 1;
        }
        world.spawn_batches.push_reserved(batch);
    }
}

// Slots are in the order of birth.
void replace_the_oldest(WorldState& world, const SpawnJob& job) {
    const Emitter& emitter = job.effect->program->emitters[job.emitter];
    Pool& pool = job.effect->pools[job.emitter];
    for (const SpawnRequest& request : requests_of(world, job)) {
        const int limit = emitter.max_particles.value_or(0);
        const std::int64_t most = request.manual == nullptr ? thinned(limit, world.quality_of(emitter)) : limit;
        Run& run = pool.runs[request.run];
        const float* const ages = pool.columns_at(run.first)[Column::age];
        float* const lives = pool.columns_at(run.first)[Column::life];
        for (std::size_t i = 0; i < run.used && run.live > most; ++i) {
            if (ages[i] + run.fraction < lives[i]) {
                lives[i] = vacant;
                run.live -= 1;
                world.sim.stats.particles -= 1;
            }
        }
    }
}

void finish_job(WorldState& world, SpawnJob& job) {
    if (job.state == SpawnJob::State::admitted) { // Its pool must grow.
        find_slots_or_drop(world, job);
        run_batch(world, {&job, job.first, job.end}, world.chunks.workspace());
    }
    if (job.state == SpawnJob::State::dropped) {
        return;
    }
    const Stopwatch stopwatch(world, *job.effect, Phase::spawn);
    RunTable& runs = job.effect->pools[job.emitter].runs;
    for (const SpawnRequest& request : requests_of(world, job)) {
        if (const auto deaths = static_cast<std::uint32_t>(request.emission.count) - request.survivors; deaths > 0) {
            assert(deaths <= runs[request.run].live);
            runs[request.run].live -= deaths;
            world.sim.stats.particles -= deaths;
        }
    }
    if (job.effect->program->emitters[job.emitter].records_events) {
        collect_events_of_newborns(world, *job.effect, job.emitter, requests_of(world, job));
    }
    if (job.effect->program->emitters[job.emitter].replaces_oldest) {
        replace_the_oldest(world, job);
    }
}

} // namespace

void prefetch_spawning(const Emitter& emitter) {
    prefetch_routine(emitter.birth);
    prefetch_routine(emitter.step);
}

void run_spawn_jobs(WorldState& world) {
    for (SpawnJob& job : world.spawn_jobs) {
        add_batches(world, job);
    }
    if (world.def.parallel_for) {
        StepRoom room;
        for (const SpawnJob& job : world.spawn_jobs) {
            room.add(world.sim, *job.effect, job.emitter, job.particles);
        }
        room.make(world);
    }
    world.chunks.run(world.def.parallel_for, world.spawn_batches, cost_of_batch,
                     [&](std::span<const SpawnBatch> batches, float* workspace) {
                         for (const SpawnBatch& batch : batches) {
                             run_batch(world, batch, workspace);
                         }
                     });
    for (SpawnJob& job : world.spawn_jobs) {
        finish_job(world, job);
    }
    world.spawn_batches.clear();
    world.spawn_jobs.clear();
}

} // namespace motes::detail
