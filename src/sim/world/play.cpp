#include "sim/world/play.hpp"

#include "base/hash.hpp"
#include "sim/world/arguments.hpp"
#include "sim/world/controls.hpp"
#include "sim/world/effect_list.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/instance_velocity.hpp"
#include "sim/world/seek.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// There must be room for one more Address.
Instance make_handle(Simulation& sim, std::size_t effect, std::size_t index) {
    if (sim.free_address == no_address) {
        sim.free_address = static_cast<std::uint32_t>(sim.addresses.size());
        sim.addresses.push_reserved({.index = no_address});
    }
    assert(!sim.addresses[sim.free_address].handle);
    const Instance handle = {sim.take_serial() << address_bits | sim.free_address};
    Address& address = sim.addresses[sim.free_address];
    sim.free_address = address.index;
    address = {handle, static_cast<std::uint32_t>(effect), static_cast<std::uint32_t>(index)};
    return handle;
}

} // namespace

bool add_instance(EffectState& effect, const InstanceState& instance) {
    const std::size_t count = effect.instances.size() + 1;
    const auto has_room = [&](Pool& pool) { return pool.runs.reserve(count); };
    if (!effect.instances.reserve(count) || !effect.params.reserve(count * effect.param_slots()) ||
        !effect.meters.reserve(count * effect.program->meters) ||
        !std::all_of(effect.pools.begin(), effect.pools.end(), has_room)) {
        return false;
    }
    effect.instances.push_reserved(instance);
    effect.index(instance);
    for (const double value : effect.program->row.defaults) {
        effect.params.push_reserved(value);
    }
    for (std::size_t meter = 0; meter < effect.program->meters; ++meter) {
        effect.meters.push_reserved(Speedometer());
    }
    for (Pool& pool : effect.pools) {
        pool.runs.add();
    }
    return true;
}

Instance play_instance(WorldState& world, const std::shared_ptr<const Program>& program, const Pose& pose,
                       const PlayOptions& options) {
    Simulation& sim = world.sim;
    if (sim.stats.instances >= world.def.max_instances) {
        sim.stats.dropped_instances += 1;
        world.refuse(Problem::budget_full, "play: the world already has max_instances instances");
        return {};
    }

    if (options.period_ticks > 0 && program->has_interaction) {
        world.refuse(Problem::unsupported, "play: matter and flocks never repeat, so they cannot have a period");
        return {};
    }

    // Counting plays within a tick, rather than ever, keeps an extra effect now from changing every effect after it.
    const std::uint64_t own_seed = Hasher().add(sim.seed, sim.stats.ticks, sim.plays_this_tick).value();
    InstanceState instance = {.latest = pose,
                              .tint = options.tint,
                              .layer = options.layer,
                              .group = options.group,
                              .flip_x = options.flip_x,
                              .flip_y = options.flip_y,
                              .keep_alive = options.keep_alive,
                              .own_floor = options.own_floor,
                              .is_under_way = options.velocity != Vec2{},
                              .has_had_speed = options.velocity != Vec2{},
                              .step = step_for(options.time_scale),
                              .period = options.period_ticks,
                              .given_scale = to_float(options.scale),
                              .anchor = pose.position,
                              .seed = options.seed.value_or(own_seed),
                              .visited = {pose.position, pose.position}};
    EffectState* const effect = wake_effect(sim, program);
    if (effect != nullptr && effect->instances.size() >= 2 * world.def.max_instances) {
        remove_finished_instances(sim, *effect); // The game is playing and killing them with no tick between.
    }
    if (effect == nullptr || !world.chunks.prepare(effect->workspace) ||
        !sim.addresses.reserve(sim.stats.instances + 1) || !reserve_schedules(*effect, 1) ||
        !add_instance(*effect, instance)) {
        sim.stats.dropped_instances += 1;
        world.refuse(Problem::out_of_memory, "play: out of memory");
        return {};
    }
    const std::size_t index = effect->instances.size() - 1;
    const Instance handle = make_handle(sim, static_cast<std::size_t>(effect - sim.effects.data()), index);
    effect->instances[index].handle = handle;
    sim.plays_this_tick += options.seed ? 0 : 1;
    sim.stats.instances += 1;
    for (const Param& param : options.params) {
        if (const std::optional<FoundParam> found = param_called(world, *effect, param.name)) {
            write_param(world, *effect, index, *found, param.value);
        }
    }
    set_first_velocity(sim, *effect, index, world.def.axes.to_pixels(options.velocity));
    derive_params(*effect, index);
    refresh_scale(*effect, index);
    start_runs(world, *effect, index);
    return handle;
}

} // namespace motes::detail
