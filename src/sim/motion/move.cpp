#include "sim/motion/move.hpp"

#include "sim/motion/stepper.hpp"
#include "sim/world/profile.hpp"
#include "simd/prefetch.hpp"

namespace motes::detail {
namespace {

// A block that has particles which must stay as they are is moved in a copy, where those are left out.
std::span<const std::uint16_t> step_in_a_copy(Stepper& stepper, const Pool& pool, const BlockCutter& cutter,
                                              std::uint32_t steps, float* workspace) {
    Block copy = cutter.block();
    copy.columns = staging_columns_in(workspace, pool.layout());
    for (const Column column : pool.layout().columns()) {
        std::copy_n(cutter.block().columns[column], copy.slots, copy.columns[column]);
    }
    float* const lives = copy.columns[Column::life];
    std::array<std::uint32_t, block_size> slots;
    std::size_t end = 0;
    for (std::size_t k = 0; k < copy.pieces.size(); end = copy.pieces[k++].end()) {
        std::fill(lives + end, lives + copy.pieces[k].first, vacant);
        slots[k] = static_cast<std::uint32_t>(cutter.first() + copy.pieces[k].first);
    }
    std::fill(lives + end, lives + copy.slots, vacant);
    const std::span<const std::uint16_t> living = stepper.step_and_age(copy, steps);
    copy_pieces(copy, {slots.data(), copy.pieces.size()}, pool);
    return living;
}

// The dead cost as much to move and draw as the living. Repacking costs about two thirds of that, so the total is least
// if it is done whenever they have cost as much. Custom motion is called for each stretch of the living, so there the
// dead go at once.
bool should_drop_the_dead(Pool& pool, const Emitter& emitter, std::size_t steps) {
    std::size_t live = 0;
    std::size_t dead = 0;
    std::size_t owned = 0;
    for (const Run& run : pool.runs) {
        live += run.live;
        dead += run.used - run.live;
        owned += run.capacity;
    }
    pool.wasted += (dead + pool.slots() - owned) * steps;
    return pool.wasted > live * 2 / 3 + 4 * max_lanes || (dead > 0 && (emitter.motion || live == 0));
}

// The jobs count the living afresh. Returns how many there were.
std::uint32_t forget_the_living(Pool& pool, RunRange range) {
    std::uint32_t live = 0;
    for (Run& run : std::span(pool.runs.data() + range.first, range.end - range.first)) {
        live += run.step > 0 ? std::exchange(run.live, 0) : 0;
    }
    return live;
}

void do_job(const WorldState& world, MoveJob& job, float* workspace) {
    Pool& pool = job.effect->pools[job.emitter];
    const Emitter& emitter = job.effect->program->emitters[job.emitter];
    if (job.has_whole_pool) {
        if (should_drop_the_dead(pool, emitter, job.steps)) {
            static_cast<void>(pool.repack(Repack::before_step, {world.target, workspace, false}));
        }
        job.live_before = forget_the_living(pool, job.span.runs);
    }
    Stepper stepper(world, *job.effect, job.emitter, workspace + staging_cells(emitter), false);
    for (BlockCutter cutter(pool, job.span, true); cutter.next(emitter.step.columns);) {
        const std::span<const std::uint16_t> living = cutter.is_shared()
                                                          ? step_in_a_copy(stepper, pool, cutter, job.steps, workspace)
                                                          : stepper.step_and_age(cutter.block(), job.steps);
        for (std::size_t k = 0; k < living.size(); ++k) {
            Run& run = pool.runs[cutter.block().pieces[k].run];
            (run.first < job.span.first ? job.live_of_first_run : run.live) += living[k];
            job.live += living[k];
        }
    }
}

void count_job(WorldState& world, const MoveJob& job) {
    job.effect->pools[job.emitter].runs[job.span.runs.first].live += job.live_of_first_run;
    world.sim.stats.particles += job.live;
    world.sim.stats.particles -= job.live_before;
}

void add_job(WorldState& world, MoveJob job) {
    if (!world.moves.push_back(job)) {
        do_job(world, job, world.chunks.workspace());
        count_job(world, job);
    }
}

} // namespace

void plan_moves(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range, std::uint32_t steps) {
    Pool& pool = effect.pools[emitter];
    if (pool.slots() == 0) {
        return;
    }
    if (range.end - range.first == pool.runs.size()) {
        // A small pool is repacked by the thread that moves it, and so is brought into cache once.
        if (pool.slots() <= chunk_particles &&
            pool.floats_to_repack(Repack::before_step) <= world.chunks.workspace_size()) {
            add_job(world, {&effect, emitter, {range}, steps, true});
            return;
        }
        if (should_drop_the_dead(pool, effect.program->emitters[emitter], steps)) {
            static_cast<void>(world.repack(pool, Repack::before_step));
        }
    }
    world.sim.stats.particles -= forget_the_living(pool, range);
    // Jobs are cut on whole vectors, so that no two touch one slot.
    std::size_t done = 0;
    for (std::size_t index = range.first; index < range.end; ++index) {
        const Run& run = pool.runs[index];
        while (run.used > 0 && run.end() > done) {
            const std::size_t first = std::max<std::size_t>(done, run.first / max_lanes * max_lanes);
            done = first + chunk_particles;
            add_job(world, {&effect, emitter, {{index, range.end}, first, done}, steps});
        }
    }
}

void make_moves(WorldState& world) {
    const auto slots_of = [](const MoveJob& job) {
        return std::min(job.span.end, job.effect->pools[job.emitter].slots()) - job.span.first;
    };
    const auto cost_of = [&](const MoveJob& job) { return slots_of(job) * job.steps; };
    if (world.def.parallel_for) {
        StepRoom room;
        for (const MoveJob& job : world.moves) {
            room.add(world.sim, *job.effect, job.emitter, slots_of(job));
        }
        room.make(world);
    }
    world.chunks.run(world.def.parallel_for, world.moves, cost_of, [&](std::span<MoveJob> some, float* workspace) {
        for (MoveJob& job : some) {
            const MoveJob& next = &job == &some.back() ? job : (&job)[1];
            prefetch_routine(next.effect->program->emitters[next.emitter].step);
            prefetch_front(next.effect->pools[next.emitter].runs);
            const Stopwatch stopwatch(world, *job.effect, Phase::move);
            do_job(world, job, workspace);
        }
    });
    for (const MoveJob& job : world.moves) {
        count_job(world, job);
    }
    world.moves.clear();
}

} // namespace motes::detail
