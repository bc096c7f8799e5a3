// A particle depends only on its id and on its own steps. So the schedules skip to one lifetime before the moment that
// is sought, and only the rest is played. Matter and flocks are the exception, and are played from the start.
#include "sim/world/seek.hpp"

#include "base/diagnostics.hpp"
#include "base/hash.hpp"
#include "compile/sub_emitter_graph.hpp"
#include "sim/collision/stand_ins.hpp"
#include "sim/emission/spawn.hpp"
#include "sim/events/event_records.hpp"
#include "sim/interaction/interact.hpp"
#include "sim/motion/move.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/profile.hpp"
#include "sim/world/snapshot.hpp"
#include "sim/world/tick.hpp"

#include <cassert>

namespace motes::detail {
namespace {

constexpr std::uint64_t instructions_in_an_effort = 3;
constexpr std::uint64_t effort_of_a_call = 64; // Besides that of its particles.
constexpr std::uint64_t effort_of_a_birth = 16;

// These are kept apart, so that a hard skip still leaves the particles to be played.
struct Efforts {
    Effort skipping;
    Effort playing;
};

// An instance that is slower than this is sought at its usual speed, since its own would take too many steps.
constexpr Clock shortest_step = one_tick / 16;

// Between these, the dead are dropped and the effort is counted.
constexpr Clock most_ticks_at_once = 256;

// The moments at which steps end: whole ticks through the prewarm, its own end, and then the instance's steps.
struct Timeline {
    Clock prewarm = 0;
    Clock step = one_tick;

    Clock after(Clock moment) const { return moment < prewarm ? std::min(moment + one_tick, prewarm) : moment + step; }
    // How many steps of exactly one tick follow a moment, up to `end`.
    Clock ticks_after(Clock moment, Clock end) const {
        return moment < prewarm ? (prewarm - moment) / one_tick : step == one_tick ? (end - moment) / one_tick : 0;
    }
    Clock at_or_before(Clock time) const {
        return time < prewarm ? time / one_tick * one_tick : prewarm + (time - prewarm) / step * step;
    }
};

// One instance's runs of the emitters that `spawn` ties together. They keep one time, with the longest of their
// prewarms.
class GraphSeek {
public:
    GraphSeek(WorldState& world, EffectState& effect, std::size_t instance, std::size_t first, const EmitterSet& chosen,
              Efforts& efforts)
        : world_(world), effect_(effect), instance_(instance), first_(first), chosen_(chosen), efforts_(efforts) {}

    // From the start of their schedules. A part is prewarmed if it starts by `horizon`.
    void play_to(Clock age, Clock step, Clock horizon) {
        Timeline timeline = {.step = step};
        for_each_run([&](std::size_t emitter, const Run& /*run*/) {
            if (start_of_part(inputs_of(emitter)) <= horizon) {
                timeline.prewarm = std::max(timeline.prewarm, schedule_of(emitter)->prewarm(inputs_of(emitter)));
            }
        });
        for_each_run([&](std::size_t emitter, const Run& /*run*/) {
            if (const std::optional<ParamSlot> slot = effect_.program->emitters[emitter].prewarm_slot) {
                effect_.params_of(instance_)[*slot] = static_cast<double>(timeline.prewarm);
                schedule_of(emitter)->start(inputs_of(emitter)); // Its rate may read the time.
            }
        });
        const Clock end = timeline.prewarm + age;
        if (end == 0) {
            return;
        }
        const double graph_seconds =
            GraphLifetimes(*effect_.program, effect_.params_of(instance_)).seconds_of_graph(first_);
        const double lifetime = graph_seconds * world_.sim.tick_rate * one_tick * lifetime_margin + one_tick;
        for_each_run([&](std::size_t emitter, const Run& /*run*/) {
            interacts_ = interacts_ || effect_.program->emitters[emitter].interacts();
        });
        Clock now =
            interacts_ ? 0 : timeline.at_or_before(to_clock(std::max(static_cast<double>(end) - lifetime, 0.0)));
        skip(now);
        while (now < end && !efforts_.playing.ran_out) {
            const Clock length = std::min(timeline.after(now), end) - now;
            const auto count = static_cast<std::uint32_t>(
                std::max<Clock>(std::min(timeline.ticks_after(now, end), ticks_at_once()), 1));
            run_steps(length, count);
            now += length * count;
        }
        // Out of effort, the particles wait while the clock jumps. Their ages hold only if that is by whole ticks.
        if (now < end) {
            skip((end - now) / one_tick * one_tick);
            run_steps((end - now) % one_tick, 1);
        }
        for_each_run([](std::size_t /*emitter*/, Run& run) { run.advance(0); }); // There is no earlier moment to draw.
    }

private:
    template <class Visit>
    void for_each_run(const Visit& visit) const {
        for (std::size_t emitter = first_; emitter < effect_.pools.size(); ++emitter) {
            if (effect_.program->emitters[emitter].graph == first_ && chosen_[emitter]) {
                visit(emitter, effect_.pools[emitter].runs[instance_]);
            }
        }
    }

    // Null once it is spent.
    Schedule* schedule_of(std::size_t emitter) const {
        RunTable& runs = effect_.pools[emitter].runs;
        return runs.schedule_of(runs[instance_]);
    }

    ScheduleInputs inputs_of(std::size_t emitter) const {
        return world_.sim.schedule_inputs(effect_, emitter, instance_);
    }

    void skip(Clock length) {
        for_each_run([&](std::size_t emitter, Run& run) {
            run.advance(length);
            if (Schedule* const schedule = schedule_of(emitter)) {
                run.quiet_until = 0;
                schedule->pass_to(run.clock - length);
                schedule->skip_to(run.clock, inputs_of(emitter), efforts_.skipping);
            }
        });
    }

    // Ticks can be taken together if nothing is born before the last, and nobody watches the particles in between.
    Clock ticks_at_once() const {
        Clock ticks = most_ticks_at_once;
        for_each_run([&](std::size_t emitter, const Run& run) {
            const Emitter& source = effect_.program->emitters[emitter];
            const bool is_watched = run.live > 0 && (source.records_events || source.motion ||
                                                     sends_stand_ins(source) || source.interacts());
            ticks =
                std::min(ticks, is_watched ? 1 : std::max<Clock>(run.quiet_until - run.clock - 1, 0) / one_tick + 1);
        });
        return ticks;
    }

    void run_steps(Clock length, std::uint32_t count) {
        assert(count == 1 || length == one_tick);
        const RunRange own = {instance_, instance_ + 1};
        const std::uint64_t births = world_.sim.stats.births;
        std::uint64_t effort = 0;
        prepare_tick(world_, true);
        for_each_run([&](std::size_t /*emitter*/, Run& run) {
            run.clock += length * (count - 1);
            run.advance(length);
        });
        effort += interacts_ ? interact_alone(world_, effect_, instance_, first_) : 0;
        for_each_run([&](std::size_t emitter, const Run& run) {
            const Emitter& source = effect_.program->emitters[emitter];
            const std::uint64_t work = source.step.instructions.size() / instructions_in_an_effort + 1;
            effort += (effort_of_a_call + run.live) * work * count +
                      std::uint64_t{run.live} * source.sub_emitters.size() * effort_of_a_birth;
            // Over whole ticks, the dead stay dead without being aged.
            if (run.live == 0 && length == one_tick) {
                return;
            }
            plan_moves(world_, effect_, emitter, own, count);
            make_moves(world_);
            collect_events(world_, effect_, emitter, own);
        });
        for_each_run([&](std::size_t emitter, const Run& /*run*/) {
            effort +=
                admit_births(world_, effect_, emitter, own, {}) * effort_of_a_cycle(effect_.program->emitters[emitter]);
        });
        spawn_admitted(world_);
        end_interaction(world_);
        efforts_.playing.spend(effort + (world_.sim.stats.births - births) * effort_of_a_birth);
    }

    WorldState& world_;
    EffectState& effect_;
    std::size_t instance_;
    std::size_t first_;
    const EmitterSet& chosen_;
    Efforts& efforts_;
    bool interacts_ = false;
};

Clock step_of_seek(const Simulation& sim, const InstanceState& instance) {
    const Clock own_step = sim.group_clock(instance.group).times(instance.step);
    return own_step < shortest_step ? one_tick : own_step;
}

// Returns false if that was too much work, and so is not exactly what playing gives.
bool play_runs(WorldState& world, EffectState& effect, std::size_t instance, const EmitterSet& chosen,
               Clock ahead = 0) {
    const Stopwatch stopwatch(world, effect, Phase::play);
    const InstanceState& state = effect.instances[instance];
    const std::vector<Emitter>& emitters = effect.program->emitters;
    EmitterSet graphs;
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        if (chosen[emitter]) {
            Run& run = effect.pools[emitter].runs[instance];
            assert(run.used == 0);
            run.seed = Hasher().add(state.seed, emitters[emitter].original).value32();
            effect.pools[emitter].runs.start_schedule(instance, world.sim.schedule_inputs(effect, emitter, instance));
            graphs[emitters[emitter].graph] = true;
        }
    }
    Efforts efforts;
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        if (graphs[emitter]) {
            GraphSeek(world, effect, instance, emitter, chosen, efforts)
                .play_to(state.age, step_of_seek(world.sim, state), state.age + ahead);
        }
    }
    return !efforts.skipping.ran_out && !efforts.playing.ran_out;
}

void warn_unless_exact(const WorldState& world, bool is_exact) {
    if (!is_exact) {
        world.warn(Problem::too_large, "a seek or prewarm was too much work, so it is not exactly what playing gives");
    }
}

bool play_from_start(WorldState& world, EffectState& effect, std::size_t instance, double seconds) {
    InstanceState& state = effect.instances[instance];
    const Clock step = step_of_seek(world.sim, state);
    state.age = step * to_clock(seconds * world.sim.tick_rate * (double{one_tick} / static_cast<double>(step)));
    state.waiting = state.strand = 0;
    state.resumed = false;
    state.settle();
    return play_runs(world, effect, instance, EmitterSet().set());
}

bool play_afresh(WorldState& world, EffectState& effect, std::size_t instance, double seconds) {
    const Instance handle = effect.instances[instance].handle;
    effect.manual_particles.erase_if([&](const ManualParticle& manual) { return manual.instance == handle; });
    remove_particles(world.sim, effect, instance);
    for (Pool& pool : effect.pools) {
        pool.runs[instance].manual_count = 0;
    }
    return play_from_start(world, effect, instance, seconds);
}

// A rough answer would be far from the truth, so the world is put back if the work runs out.
bool seek_with_interaction(WorldState& world, EffectState& effect, std::size_t instance, double seconds) {
    EffectState before(world.heap.allocator());
    const WorldStats stats = world.sim.stats;
    if (!copy_effect(before, effect)) {
        world.refuse(Problem::out_of_memory, "seek: out of memory");
        return false;
    }
    if (play_afresh(world, effect, instance, seconds)) {
        return true;
    }
    before.tally = effect.tally;
    effect = std::move(before);
    world.sim.stats = stats;
    world.refuse(Problem::too_large, "seek: matter and flocks must be played from their start, and " +
                                         number_text(seconds) + " s of these is too much work");
    return false;
}

bool make_room_to_seek(WorldState& world, EffectState& effect) {
    const bool has_room = reserve_schedules(effect, 1);
    if (!has_room) {
        world.refuse(Problem::out_of_memory, "seek: out of memory");
    }
    return has_room;
}

} // namespace

bool reserve_schedules(EffectState& effect, std::size_t instances) {
    return std::all_of(effect.pools.begin(), effect.pools.end(),
                       [&](Pool& pool) { return pool.runs.reserve_schedules(instances); });
}

void start_runs(WorldState& world, EffectState& effect, std::size_t instance) {
    warn_unless_exact(world, play_from_start(world, effect, instance, 0));
}

void start_some_runs(WorldState& world, EffectState& effect, std::size_t instance, const EmitterSet& emitters,
                     Clock ahead) {
    // No child is born into a run whose time stands still, and nor does the instance move while it is sought.
    std::array<Clock, limits::list_entries> steps = {};
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        steps[emitter] = std::exchange(effect.pools[emitter].runs[instance].step, 0);
    }
    const InstanceState before = effect.instances[instance];
    effect.instances[instance].tick_start = effect.instances[instance].tick_end;
    warn_unless_exact(world, play_runs(world, effect, instance, emitters, ahead));
    effect.instances[instance] = before;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        effect.pools[emitter].runs[instance].step = emitters[emitter] ? 0 : steps[emitter];
    }
}

// The part's runs have borne nothing so far, unless the game has emitted into them.
void prewarm_starting_parts(WorldState& world, EffectState& effect) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    for (std::size_t index = 0; index < effect.instances.size(); ++index) {
        const InstanceState& instance = effect.instances[index];
        const Clock step = instance.handle && !instance.stopped ? world.sim.step_of(instance) : 0;
        EmitterSet graphs;
        EmitterSet graphs_in_use;
        for (std::size_t e = 0; e < emitters.size(); ++e) {
            const Clock wait = start_of_part(world.sim.schedule_inputs(effect, e, index)) - instance.age;
            graphs[emitters[e].graph] =
                graphs[emitters[e].graph] || (wait > 0 && wait <= step && !emitters[e].prewarm.is(0));
            graphs_in_use[emitters[e].graph] = graphs_in_use[emitters[e].graph] || effect.pools[e].runs[index].used > 0;
        }
        EmitterSet starting;
        for (std::size_t e = 0; e < emitters.size(); ++e) {
            starting[e] = graphs[emitters[e].graph] && !graphs_in_use[emitters[e].graph];
        }
        if (starting.none() || !make_room_to_seek(world, effect)) {
            continue;
        }
        for (std::size_t e = 0; e < emitters.size(); ++e) {
            if (starting[e]) {
                remove_particles(world.sim, effect.pools[e], index);
            }
        }
        start_some_runs(world, effect, index, starting, step);
    }
}

bool restart_instance(WorldState& world, EffectState& effect, std::size_t instance) {
    if (!make_room_to_seek(world, effect)) {
        return false;
    }
    remove_particles(world.sim, effect, instance);
    // It was emitting when it was played.
    const bool is_emitting = std::exchange(effect.instances[instance].emitting, true);
    start_some_runs(world, effect, instance, EmitterSet().set());
    effect.instances[instance].emitting = is_emitting;
    return true;
}

bool seek_instance(WorldState& world, EffectState& effect, std::size_t instance, double seconds) {
    if (!make_room_to_seek(world, effect)) {
        return false;
    }
    if (effect.program->has_interaction) {
        return seek_with_interaction(world, effect, instance, seconds);
    }
    warn_unless_exact(world, play_afresh(world, effect, instance, seconds));
    return true;
}

} // namespace motes::detail
