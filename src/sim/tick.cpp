// Time: what happens in one tick, and which ticks a frame runs.
#include "sim/world_state.hpp"

namespace motes {
namespace detail {
namespace {

// A frame time that misses a whole tick by less than this is rounding in the game's arithmetic, such as 1.0F / 50.
constexpr double tick_tolerance = 1e-5;

void begin_tick(const Simulation& sim, EffectState& effect, double frame_fraction) {
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        InstanceState& instance = effect.instances[i];
        if (!instance.handle) {
            for (Pool& pool : effect.pools) {
                pool.runs[i].abandon();
            }
            continue;
        }
        if (instance.resumed) {
            instance.resumed = false;
            instance.settle();
        }
        instance.tick_start = instance.tick_end;
        instance.tick_end = between(instance.frame_start, instance.latest, frame_fraction);
        const Pace pace = sim.pace_of(instance.group);
        const Clock step = instance.paused || pace.paused ? 0 : pace.times(instance.step);
        instance.age += step;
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

// `frame_fraction` says how much of the frame's time has passed when the tick ends.
void tick(WorldState& world, double frame_fraction) {
    Simulation& sim = world.sim;
    prepare_tick(world, false);
    const std::size_t failures = world.heap.failures();
    const std::uint64_t dropped = sim.stats.dropped_births;
    // All deaths come before any birth, so that births can use the budget that the deaths free.
    for (EffectState& effect : sim.effects) {
        // Removing any moves all the rest, so it waits until there are enough.
        if (4 * effect.finished_instances > effect.instances.size()) {
            remove_finished_instances(sim, effect);
        }
        begin_tick(sim, effect, frame_fraction);
        for (std::size_t emitter = 0; emitter < effect.pools.size() && !effect.instances.empty(); ++emitter) {
            plan_moves(world, effect, emitter, {0, effect.instances.size()});
        }
    }
    make_moves(world);
    for (EffectState& effect : sim.effects) {
        for (std::size_t emitter = 0; emitter < effect.pools.size() && !effect.instances.empty(); ++emitter) {
            count_deaths(world, effect, emitter, {0, effect.instances.size()});
        }
    }
    for (EffectState& effect : sim.effects) {
        bear_all(world, effect);
    }
    bear_children(world);
    for (EffectState& effect : sim.effects) {
        for (std::size_t i = 0; i < effect.instances.size(); ++i) {
            // The first test spares most a call.
            if (effect.pools[0].runs[i].live == 0 && effect.instances[i].handle && has_ended(sim, effect, i)) {
                finish(world, effect, i, world.finished);
            }
        }
    }
    sim.stats.ticks += 1;
    sim.plays_this_tick = 0;
    if (world.heap.failures() != failures && sim.stats.dropped_births != dropped) {
        world.refuse(Problem::out_of_memory, "out of memory: some births were dropped");
    }
    if (sim.stats.particles == world.def.max_particles && sim.stats.dropped_births != dropped &&
        !std::exchange(world.has_warned_of_budget, true)) {
        world.warn(Problem::budget_full,
                   std::to_string(sim.stats.particles) + " particles are alive, and births past that are dropped");
    }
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

// However short their lives, a tick bears no more particles than the world can hold, and no more children. Otherwise
// each emitter could fill the budget with some that die at once, and a chain might have no end.
void prepare_tick(WorldState& world, bool is_seeking) {
    trim_pools(world);
    world.sim.obstacles.prepare();
    world.births_left = world.children_left = static_cast<std::int64_t>(world.def.max_particles);
    world.is_seeking = is_seeking;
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
    detail::watch_for_milliseconds(*state_, dt);
    const double total = sim.leftover + ticks;
    const auto due = static_cast<int>(std::floor(total + detail::tick_tolerance));
    for (int n = 1; n <= due; ++n) {
        detail::tick(*state_, total - n < detail::tick_tolerance ? 1 : (n - sim.leftover) / ticks);
    }
    detail::end_frame(sim, total - due, std::max(0.0, total - due));
}

} // namespace motes
