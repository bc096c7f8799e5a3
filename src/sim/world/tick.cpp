#include "sim/world/tick.hpp"

#include "sim/emission/spawn.hpp"
#include "sim/events/event_records.hpp"
#include "sim/interaction/interact.hpp"
#include "sim/interaction/waking.hpp"
#include "sim/motion/move.hpp"
#include "sim/world/effect_list.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/instance_velocity.hpp"
#include "sim/world/placement.hpp"
#include "sim/world/prefetch_effects.hpp"
#include "sim/world/profile.hpp"
#include "sim/world/seek.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// A frame time that misses a whole tick by less than this is rounding in the game's arithmetic, such as 1.0F / 50.
constexpr double tick_tolerance = 1e-5;

// A particle hears of a change to the colliders only in the tick that follows it.
void wake_particles(EffectState& effect, std::size_t instance) {
    for (const Pool& pool : effect.pools) {
        const Run& run = pool.runs[instance];
        if (run.used > 0 && pool.layout().has(Column::calm)) {
            float* const calm = pool.columns_at(run.first)[Column::calm];
            std::replace_if(
                calm, calm + run.used, [](float it) { return it >= 0; }, disturbed);
        } else if (run.used > 0 && pool.layout().has(Column::rest_key)) {
            std::fill_n(pool.columns_at(run.first)[Column::rest_key], run.used, 0.0F);
        }
    }
}

void begin_tick(const Simulation& sim, EffectState& effect, double frame_fraction) {
    prefetch_instances(effect);
    effect.has_newcomers = false;
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        InstanceState& instance = effect.instances[i];
        if (!instance.handle) {
            for (Pool& pool : effect.pools) {
                pool.abandon(i);
                pool.runs[i].advance(0);
            }
            continue;
        }
        if (instance.resumed) {
            instance.resumed = false;
            instance.settle();
        }
        instance.tick_start = instance.tick_end;
        instance.tick_end = between(instance.frame_start, instance.latest, frame_fraction);
        const Clock step = sim.step_of(instance);
        instance.age += step;
        if (instance.is_new && step > 0) {
            instance.is_new = false;
            effect.has_newcomers = true;
        }
        if (step == 0) {
            instance.missed_changes = instance.missed_changes || sim.colliders.has_changes();
        } else if (std::exchange(instance.missed_changes, false)) {
            wake_particles(effect, i);
        }
        for (Pool& pool : effect.pools) {
            pool.runs[i].advance(step);
        }
    }
}

bool must_wait(const EffectState& effect, const ManualParticle& manual) {
    return effect.pools[manual.emitter].runs[manual.run].step == 0;
}

// Sorts the manual particles by emitter, run and id, and returns how many can be born. Those of paused instances come
// after.
std::size_t sort_manual_particles(const Simulation& sim, EffectState& effect) {
    Array<ManualParticle>& queue = effect.manual_particles;
    queue.erase_if([&](const ManualParticle& manual) { return sim.find(manual.instance) == nullptr; });
    for (ManualParticle& manual : queue) {
        manual.run = sim.find(manual.instance)->index;
    }
    const auto waits = [&](const ManualParticle& manual) { return must_wait(effect, manual); };
    std::sort(queue.begin(), queue.end(), [&](const ManualParticle& a, const ManualParticle& b) {
        return std::tuple(waits(a), a.emitter, a.run, a.id) < std::tuple(waits(b), b.emitter, b.run, b.id);
    });
    return static_cast<std::size_t>(std::find_if(queue.begin(), queue.end(), waits) - queue.begin());
}

void spawn_all(WorldState& world) {
    prefetch_emitters(world.sim, &Emitter::birth);
    for (EffectState& effect : world.sim.playing_effects()) {
        prefetch_instances(effect);
        const Array<ManualParticle>& queue = effect.manual_particles;
        const std::size_t ready = sort_manual_particles(world.sim, effect);
        std::size_t done = 0;
        for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
            const std::size_t first = done;
            for (; done < ready && queue[done].emitter == emitter; ++done) {
                assert(effect.instances[queue[done].run].waiting > 0);
                effect.instances[queue[done].run].waiting -= 1;
            }
            admit_births(world, effect, emitter, {0, effect.instances.size()}, {queue.data() + first, done - first});
        }
    }
    spawn_admitted(world);
    for (EffectState& effect : world.sim.playing_effects()) {
        effect.manual_particles.erase_if([&](const ManualParticle& manual) { return !must_wait(effect, manual); });
    }
}

// Calls `work(effect)` for each effect that is playing, and times it as part of a phase.
template <class Work>
void for_each_effect(WorldState& world, Phase phase, const Work& work) {
    const Stopwatch all(world, phase);
    for (EffectState& effect : world.sim.playing_effects()) {
        const Stopwatch one(world, effect, phase);
        work(effect);
    }
}

void plan_all_moves(WorldState& world, EffectState& effect, double frame_fraction) {
    // Removing any moves all the rest, so it waits until there are enough.
    if (4 * effect.finished_instances > effect.instances.size()) {
        remove_finished_instances(world.sim, effect);
    }
    begin_tick(world.sim, effect, frame_fraction);
    for (std::size_t emitter = 0; emitter < effect.pools.size() && !effect.instances.empty(); ++emitter) {
        plan_moves(world, effect, emitter, {0, effect.instances.size()});
    }
}

void collect_all_events(WorldState& world, EffectState& effect) {
    for (std::size_t emitter = 0; emitter < effect.pools.size() && !effect.instances.empty(); ++emitter) {
        collect_events(world, effect, emitter, {0, effect.instances.size()});
    }
}

void finish_the_ended(WorldState& world, EffectState& effect) {
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        // The first test spares most a call.
        if (effect.pools[0].runs[i].live == 0 && effect.instances[i].handle && has_ended(world.sim, effect, i)) {
            finish(world, effect, i, world.finished);
        }
    }
}

// Takes the stats, and the heap's count of failures, from before the tick.
void report_drops(WorldState& world, const WorldStats& before, std::size_t failures) {
    const WorldStats& stats = world.sim.stats;
    const bool has_dropped_births = stats.dropped_births != before.dropped_births;
    if (world.heap.failures() != failures && has_dropped_births) {
        world.refuse(Problem::out_of_memory, "out of memory: some births were dropped");
    }
    const bool is_full = stats.particles == world.def.max_particles;
    if ((is_full || world.births_left <= 0 || world.children_left <= 0) && has_dropped_births &&
        !std::exchange(world.has_warned_of_budget, true)) {
        world.warn(Problem::budget_full, std::to_string(world.def.max_particles) +
                                             (is_full ? " particles are alive" : " particles were born in one tick") +
                                             ", and births past that are dropped");
    }
    if (stats.dropped_events != before.dropped_events && !std::exchange(world.has_warned_of_events, true)) {
        const bool is_at_limit = world.events.size() >= world.def.max_events;
        world.warn(is_at_limit ? Problem::budget_full : Problem::out_of_memory,
                   is_at_limit ? "a frame has more than max_events (" + std::to_string(world.def.max_events) +
                                     ") events, and those past that are dropped"
                               : "out of memory: some events were dropped");
    }
}

// `frame_fraction` says how much of the frame's time has passed when the tick ends.
void tick(WorldState& world, double frame_fraction) {
    Simulation& sim = world.sim;
    const auto timed = [&](Phase phase, void (*work)(WorldState&)) {
        const Stopwatch stopwatch(world, phase);
        work(world);
    };
    make_owed_prewarms(world);
    for (EffectState& effect : sim.playing_effects()) {
        if (effect.program->has_late_prewarms) {
            prewarm_starting_parts(world, effect);
        }
    }
    {
        const Stopwatch stopwatch(world, Phase::upkeep);
        prefetch_emitters(sim, &Emitter::step);
        sim.colliders.begin_tick(frame_fraction);
        prepare_tick(world, false);
    }
    const std::size_t failures = world.heap.failures();
    const WorldStats before = sim.stats;
    // All deaths come before any birth, so that births can use the budget that the deaths free.
    for_each_effect(world, Phase::upkeep, [&](EffectState& effect) { plan_all_moves(world, effect, frame_fraction); });
    timed(Phase::move, interact);
    timed(Phase::move, make_moves);
    for_each_effect(world, Phase::events, [&](EffectState& effect) { collect_all_events(world, effect); });
    timed(Phase::spawn, spawn_all);
    timed(Phase::move, end_interaction);
    for_each_effect(world, Phase::upkeep, [&](EffectState& effect) { finish_the_ended(world, effect); });
    rest_idle_effects(sim);
    sim.colliders.end_tick();
    profile_tick(world);
    sim.stats.ticks += 1;
    sim.plays_this_tick = 0;
    report_drops(world, before, failures);
}

// A few long frames are a hitch. A run of them is the wrong unit.
void watch_for_milliseconds(WorldState& world, double dt) {
    constexpr int too_many = 20;
    const bool is_long = dt > std::max(world.def.max_catch_up, 2.0);
    if (world.long_frames == too_many) {
        return;
    }
    world.long_frames = is_long ? world.long_frames + 1 : 0;
    if (world.long_frames == too_many) {
        world.warn(Problem::out_of_range,
                   "advance: frame after frame is " + number_text(dt) + " s long; dt is in seconds, not milliseconds");
    }
}

// A pool keeps the room of its busiest moment, so an effect that comes again allocates nothing. But each pool could
// come to hold the whole budget in turn, so they give room back once they have a few times that between them.
void trim_pools(WorldState& world) {
    const bool is_short = world.heap.take_shortage();
    const bool has_changed = std::exchange(world.bytes_at_last_trim, world.heap.bytes()) != world.heap.bytes();
    std::uint64_t allowed = 3 * std::uint64_t{world.def.max_particles};
    constexpr std::size_t least_slot_bytes = 5 * sizeof(float); // A position, an age, a life and a seed.
    if (!is_short && (!has_changed || world.heap.bytes() / least_slot_bytes <= allowed)) {
        return;
    }
    std::uint64_t held = 0;
    for (const EffectState& effect : world.sim.effects) {
        for (const Pool& pool : effect.pools) {
            held += pool.capacity();
            allowed += 4 * max_lanes * (pool.runs.size() + 1);
        }
    }
    if (!is_short && held <= allowed) {
        return;
    }
    for (EffectState& effect : world.sim.effects) {
        for (Pool& pool : effect.pools) {
            static_cast<void>(world.repack(pool, Repack::trim));
        }
    }
}

void begin_frame(WorldState& world) {
    world.finished.clear();
    // A rare frame can have millions of events.
    if (constexpr std::size_t many = 1U << 16U; world.events.capacity() > std::max(many, 16 * world.events.size())) {
        world.events = Array<Event>(world.events.allocator());
    }
    world.events.clear();
    world.event_sources.clear();
    if (!world.sim.killed.empty()) {
        std::swap(world.finished, world.sim.killed);
    }
}

void end_frame(Simulation& sim, double leftover, double between_ticks) {
    sim.colliders.end_frame();
    sim.leftover = leftover;
    sim.between_ticks = static_cast<float>(between_ticks);
    for (EffectState& effect : sim.playing_effects()) {
        bool is_moving = false;
        for (InstanceState& instance : effect.instances) {
            if (instance.latest.position != instance.frame_start.position) {
                instance.pixel_steps.add(instance.latest.position - instance.frame_start.position);
            }
            instance.frame_start = instance.latest;
            instance.has_waited = true;
            is_moving = is_moving || instance.is_moving();
        }
        effect.is_moving = is_moving;
    }
}

} // namespace

// However short their lives, a tick spawns no more particles than the world can hold, and no more children. Otherwise
// each emitter could fill the budget with some that die at once, and a chain might have no end.
void prepare_tick(WorldState& world, bool is_seeking) {
    assert(world.moves.empty() && world.children.is_empty());
    trim_pools(world);
    world.sim.colliders.prepare();
    world.births_left = world.children_left = static_cast<std::int64_t>(world.def.max_particles);
    world.is_seeking = is_seeking;
}

void step_world(WorldState& world) {
    begin_frame(world);
    measure_velocities(world.sim, 1 / world.sim.tick_rate);
    world.sim.colliders.begin_frame(1 / world.sim.tick_rate);
    tick(world, 1);
    end_frame(world.sim, 0, 1);
}

void advance_world(WorldState& world, double dt) {
    begin_frame(world);
    if (!(dt > 0)) {
        return;
    }
    Simulation& sim = world.sim;
    const double ticks = std::min(dt * sim.tick_rate, std::max(1.0, world.def.max_catch_up * sim.tick_rate));
    watch_for_milliseconds(world, dt);
    measure_velocities(sim, dt);
    sim.colliders.begin_frame(std::clamp(dt, 1e-6, 1e6));
    const double total = sim.leftover + ticks;
    const auto due = static_cast<int>(std::floor(total + tick_tolerance));
    for (int n = 1; n <= due; ++n) {
        tick(world, total - n < tick_tolerance ? 1 : (n - sim.leftover) / ticks);
    }
    end_frame(sim, total - due, std::max(0.0, total - due));
}

} // namespace motes::detail
