#include "sim/motion/move.hpp"

#include "sim/events/event_records.hpp"
#include "sim/motion/ageing.hpp"
#include "sim/motion/motion_stages.hpp"

#include <cassert>
#include <numeric>

namespace motes::detail {
namespace {

void move_span(const WorldState& world, const MoveJob& move, Workspace& workspace) {
    EffectState& effect = *move.effect;
    const std::size_t emitter = move.emitter;
    Span span = move.span;
    Pool& pool = effect.pools[emitter];
    const Run& run = pool.runs[span.run];
    const Clock start = run.schedule.clock();
    const StepContext context = step_context(world.sim, effect, emitter, span.run, start, start + run.step);
    if (effect.program->emitters[emitter].motion) { // It must not see the vacant slots at the end of its run.
        span.count = std::min(span.count, run.first + run.used - span.first);
    }
    for_each_block(world, effect, emitter, span, workspace, [&](Block& block, std::size_t first, std::size_t slots) {
        run_motion_stages(block, context, in_ticks(run.step), slots);
        age_and_count(block, context, &pool.living[first / max_lanes]);
    });
}

} // namespace

void plan_moves(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range) {
    Pool& pool = effect.pools[emitter];
    const std::span<Run> runs(pool.runs.data() + range.first, range.end - range.first);
    const std::size_t most_spans = runs.size() + pool.slots() / chunk_particles;
    if (!world.moves.reserve(world.moves.size() + most_spans) || !pool.living.resize(pool.capacity() / max_lanes)) {
        world.refuse(Problem::out_of_memory, "out of memory: some particles stood still for a tick");
        for (Run& run : runs) {
            run.step = 0;
        }
        return;
    }

    // The dead cost as much to move as the living, so they go once there are enough to repay a compaction. Custom
    // motion must see none.
    const bool has_custom_motion = effect.program->emitters[emitter].motion != nullptr;
    const auto will_move = [&](std::size_t index, bool /*would_share*/) {
        Run& run = pool.runs[index];
        if (run.step > 0 && (has_custom_motion || run.used - run.live > run.used / 8 + max_lanes)) {
            pool.compact(run, 0, world.target);
        }
        return run.step > 0 && run.used > 0;
    };
    cut_into_spans(Pass::step, effect, emitter, range, will_move, [&](const Span& span) {
        world.moves.push_reserved({&effect, static_cast<std::uint32_t>(emitter), span});
    });
}

void make_moves(WorldState& world) {
    const auto add_slots = [](std::size_t sum, const MoveJob& move) { return sum + move.span.count; };
    const std::size_t slots = std::accumulate(world.moves.begin(), world.moves.end(), std::size_t{0}, add_slots);
    world.chunks.run(world.def.parallel_for, world.moves, slots,
                     [&](std::span<const MoveJob> some, Workspace& workspace) {
                         for (const MoveJob& move : some) {
                             move_span(world, move, workspace);
                         }
                     });
    world.moves.clear();
}

void count_deaths(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range) {
    Pool& pool = effect.pools[emitter];
    const std::uint8_t* const living = pool.living.data();
    std::size_t deaths = 0;
    for (Run& run : std::span(pool.runs.data() + range.first, range.end - range.first)) {
        if (run.step > 0 && run.used > 0) {
            const std::uint8_t* const counts = living + run.first / max_lanes;
            const std::uint32_t live = std::accumulate(counts, counts + (run.used + max_lanes - 1) / max_lanes, 0U);
            assert(live <= run.live && "the dead stay dead");
            deaths += std::exchange(run.live, live) - live;
        }
    }
    world.sim.stats.particles -= deaths;
    if (effect.program->emitters[emitter].records_events) {
        collect_events(world, effect, emitter, range);
    }
}

} // namespace motes::detail
