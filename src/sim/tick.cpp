// Time: what happens in one tick, and which ticks a frame runs.
#include "base/hash.hpp"
#include "sim/world_state.hpp"

namespace motes {
namespace detail {
namespace {

// A frame time that misses a whole tick by less than this is rounding in the game's arithmetic, such as 1.0F / 50.
constexpr double tick_tolerance = 1e-5;

void remove_finished_instances(Simulation& sim, EffectState& effect) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        if (!effect.instances[i].handle) {
            continue;
        }
        if (kept != i) {
            effect.instances[kept] = effect.instances[i];
            std::copy_n(effect.params_of(i), effect.param_slots(), effect.params_of(kept));
            for (Pool& pool : effect.pools) {
                pool.runs[kept] = pool.runs[i];
            }
            sim.addresses[address_index(effect.instances[kept].handle)].index = static_cast<std::uint32_t>(kept);
        }
        ++kept;
    }
    effect.instances.truncate(kept);
    effect.params.truncate(kept * effect.param_slots());
    for (Pool& pool : effect.pools) {
        pool.runs.truncate(kept);
    }
    effect.has_finished_instances = false;
}

Clock step_of(const InstanceState& instance, const Pace& pace) {
    if (instance.paused || pace.paused) {
        return 0;
    }
    if (pace.step == one_tick) {
        return instance.step;
    }
    return std::min((instance.step * pace.step + one_tick / 2) / one_tick, fastest_time_scale * one_tick);
}

void begin_tick(const Simulation& sim, EffectState& effect, double frame_fraction) {
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        InstanceState& instance = effect.instances[i];
        if (std::exchange(instance.resumed, false)) {
            instance.settle();
        }
        instance.tick_start = instance.tick_end;
        instance.tick_end = between(instance.frame_start, instance.latest, frame_fraction);
        const Clock step = step_of(instance, sim.pace_of(instance.group));
        for (Pool& pool : effect.pools) {
            pool.runs[i].step = step;
        }
    }
}

// Sorts the orders by emitter, run and id, and returns how many can be born. Those of paused instances come after.
std::size_t sort_orders(const Simulation& sim, EffectState& effect) {
    effect.orders.erase_if([&](const Order& order) { return sim.find(order.instance) == nullptr; });
    for (Order& order : effect.orders) {
        order.run = sim.find(order.instance)->index;
    }
    const auto must_wait = [&](const Order& order) { return effect.pools[order.emitter].runs[order.run].step == 0; };
    std::sort(effect.orders.begin(), effect.orders.end(), [&](const Order& a, const Order& b) {
        return std::tuple(must_wait(a), a.emitter, a.run, a.id) < std::tuple(must_wait(b), b.emitter, b.run, b.id);
    });
    return static_cast<std::size_t>(std::find_if(effect.orders.begin(), effect.orders.end(), must_wait) -
                                    effect.orders.begin());
}

void bear_all(WorldState& world, EffectState& effect) {
    const std::size_t ready = sort_orders(world.sim, effect);
    std::size_t done = 0;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        const std::size_t first = done;
        for (; done < ready && effect.orders[done].emitter == emitter; ++done) {
            effect.instances[effect.orders[done].run].waiting -= 1;
        }
        bear_particles(world, effect, emitter, {0, effect.instances.size()},
                       {effect.orders.data() + first, done - first});
    }
    if (ready > 0) {
        std::copy(effect.orders.begin() + ready, effect.orders.end(), effect.orders.begin());
        effect.orders.truncate(effect.orders.size() - ready);
    }
}

bool has_ended(const Simulation& sim, const EffectState& effect, std::size_t index) {
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        const Run& run = effect.pools[emitter].runs[index];
        if (run.live > 0 || run.schedule.births_to_come(sim.schedule_inputs(effect, emitter, index))) {
            return false;
        }
    }
    return !effect.instances[index].keep_alive && effect.instances[index].waiting == 0;
}

// However short their lives, a tick bears no more children than the world can hold. That ends any chain.
void prepare_tick(WorldState& world, bool is_prewarm) {
    world.sim.obstacles.prepare();
    world.children_left = static_cast<std::int64_t>(world.def.max_particles);
    world.is_prewarming = is_prewarm;
}

// Emitters that `spawn` ties together run side by side, for the longest of their prewarms.
void prewarm_family(WorldState& world, EffectState& effect, std::size_t instance, std::size_t family) {
    const auto for_each_member = [&](const auto& visit) {
        for (std::size_t emitter = family; emitter < effect.pools.size(); ++emitter) {
            if (effect.program->emitters[emitter].family == family) {
                visit(emitter, effect.pools[emitter].runs[instance]);
            }
        }
    };
    Clock left = 0;
    for_each_member([&](std::size_t emitter, const Run& run) {
        left = std::max(left, run.schedule.prewarm(world.sim.schedule_inputs(effect, emitter, instance)));
    });
    const RunRange own = {instance, instance + 1};
    for (; left > 0; left -= one_tick) {
        prepare_tick(world, true);
        for_each_member([&](std::size_t /*emitter*/, Run& run) { run.step = std::min(left, one_tick); });
        for_each_member([&](std::size_t emitter, const Run& /*run*/) { move_particles(world, effect, emitter, own); });
        for_each_member(
            [&](std::size_t emitter, const Run& /*run*/) { bear_particles(world, effect, emitter, own, {}); });
        bear_children(world);
    }
}

// `frame_fraction` says how much of the frame's time has passed when the tick ends.
void tick(WorldState& world, double frame_fraction) {
    Simulation& sim = world.sim;
    prepare_tick(world, false);
    // All deaths come before any birth, so that births can use the budget that the deaths free.
    for (EffectState& effect : sim.effects) {
        if (effect.has_finished_instances) {
            remove_finished_instances(sim, effect);
        }
        begin_tick(sim, effect, frame_fraction);
        for (std::size_t emitter = 0; emitter < effect.pools.size() && !effect.instances.empty(); ++emitter) {
            move_particles(world, effect, emitter, {0, effect.instances.size()});
        }
    }
    for (EffectState& effect : sim.effects) {
        bear_all(world, effect);
    }
    bear_children(world);
    for (EffectState& effect : sim.effects) {
        for (std::size_t i = 0; i < effect.instances.size(); ++i) {
            if (effect.pools[0].runs[i].live == 0 && has_ended(sim, effect, i)) { // The first test spares most a call.
                finish(world, effect, i, world.finished);
            }
        }
    }
    sim.stats.ticks += 1;
    sim.plays_this_tick = 0;
}

void begin_frame(WorldState& world) {
    world.finished.clear();
    world.events.clear();
    world.event_sources.clear();
    if (!world.sim.killed.empty()) {
        std::swap(world.finished, world.sim.killed);
    }
}

void end_frame(Simulation& sim, double leftover, double between_ticks) {
    sim.leftover = leftover;
    sim.between_ticks = static_cast<float>(between_ticks);
    for (EffectState& effect : sim.effects) {
        for (InstanceState& instance : effect.instances) {
            instance.frame_start = instance.latest;
        }
    }
}

} // namespace

void start_runs(WorldState& world, EffectState& effect, std::size_t instance) {
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        Run& run = effect.pools[emitter].runs[instance];
        run.stream =
            Hasher().add(effect.instances[instance].seed, effect.program->emitters[emitter].original).value32();
        run.schedule.start(world.sim.schedule_inputs(effect, emitter, instance));
    }
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        if (effect.program->emitters[emitter].family == emitter) {
            prewarm_family(world, effect, instance, emitter);
        }
    }
}

void finish(WorldState& world, EffectState& effect, std::size_t instance, Array<Instance>& report) {
    const Instance handle = std::exchange(effect.instances[instance].handle, {});
    Simulation& sim = world.sim;
    sim.addresses[address_index(handle)] = {.index = std::exchange(sim.free_address, address_index(handle))};
    sim.stats.instances -= 1;
    effect.has_finished_instances = true;
    if (!report.push_back(handle)) {
        world.refuse(Problem::out_of_memory, "out of memory: a finished instance is missing from finished()");
    }
}

} // namespace detail

void World::step() {
    detail::begin_frame(*state_);
    detail::tick(*state_, 1);
    detail::end_frame(state_->sim, 0, 1);
}

void World::advance(double dt) {
    detail::begin_frame(*state_);
    if (!(dt > 0)) {
        return;
    }
    detail::Simulation& sim = state_->sim;
    const double ticks = std::min(dt * sim.tick_rate, std::max(1.0, state_->def.max_catch_up * sim.tick_rate));
    const double total = sim.leftover + ticks;
    const auto due = static_cast<int>(std::floor(total + detail::tick_tolerance));
    for (int n = 1; n <= due; ++n) {
        detail::tick(*state_, total - n < detail::tick_tolerance ? 1 : (n - sim.leftover) / ticks);
    }
    detail::end_frame(sim, total - due, std::max(0.0, total - due));
}

} // namespace motes
