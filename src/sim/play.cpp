// Starting and ending instances.
#include "base/hash.hpp"
#include "sim/axes.hpp"
#include "sim/controls.hpp"

namespace motes {
namespace detail {
namespace {

bool make_pools(EffectState& effect) {
    if (!effect.pools.reserve(effect.program->emitters.size())) {
        return false;
    }
    for (const Emitter& emitter : effect.program->emitters) {
        effect.pools.push_reserved(Pool(emitter.columns, effect.pools.allocator()));
    }
    return true;
}

// An effect that is not playing, and that the game has let go of, can never be played again.
void forget_abandoned_effects(Simulation& sim) {
    const std::size_t before = sim.effects.size();
    sim.effects.erase_if(
        [](const EffectState& effect) { return effect.instances.empty() && effect.program.use_count() == 1; });
    for (std::uint32_t index = 0; index < sim.effects.size() && sim.effects.size() != before; ++index) {
        for (const InstanceState& instance : sim.effects[index].instances) {
            if (instance.handle) {
                sim.addresses[address_index(instance.handle)].effect = index;
            }
        }
    }
}

EffectState* find_or_add(Simulation& sim, const std::shared_ptr<const Program>& program) {
    for (EffectState& effect : sim.effects) {
        if (effect.program == program) {
            return &effect;
        }
    }
    forget_abandoned_effects(sim);
    EffectState effect(sim.effects.allocator());
    effect.program = program;
    return make_pools(effect) && sim.effects.push_back(std::move(effect)) ? &sim.effects.back() : nullptr;
}

// Adds a row to each of the effect's arrays, with default parameters and empty runs.
bool add_instance(EffectState& effect, const InstanceState& instance) {
    const std::size_t count = effect.instances.size() + 1;
    if (!effect.instances.reserve(count) || !effect.params.reserve(count * effect.param_slots()) ||
        !std::all_of(effect.pools.begin(), effect.pools.end(), [&](Pool& pool) { return pool.runs.reserve(count); })) {
        return false;
    }
    effect.instances.push_reserved(instance);
    for (const double value : effect.program->default_params) {
        effect.params.push_reserved(value);
    }
    for (Pool& pool : effect.pools) {
        pool.runs.push_reserved({});
    }
    return true;
}

// There must be room for one more Address.
Instance make_handle(Simulation& sim, std::size_t effect, std::size_t index) {
    if (sim.free_address == no_address) {
        sim.free_address = static_cast<std::uint32_t>(sim.addresses.size());
        sim.addresses.push_reserved({.index = no_address});
    }
    const Instance handle = {++sim.serial << address_bits | sim.free_address};
    Address& address = sim.addresses[sim.free_address];
    sim.free_address = address.index;
    address = {handle, static_cast<std::uint32_t>(effect), static_cast<std::uint32_t>(index)};
    return handle;
}

void stop_runs(EffectState& effect, std::size_t index) {
    for (Pool& pool : effect.pools) {
        pool.runs[index].schedule.stop();
    }
}

// Carries over the parameters that the game set, by name.
void copy_params(const EffectState& from, EffectState& to, std::size_t index) {
    const std::vector<Param>& params = from.program->def.params;
    to.instances[index].params_set = 0;
    std::size_t slot = 0;
    for (std::size_t i = 0; i < params.size(); slot += slot_count(params[i++].value)) {
        const std::optional<FoundParam> twin = find_param(to.program->def.params, params[i].name);
        if ((from.instances[index].params_set >> i & 1U) != 0 && twin &&
            twin->value.index() == params[i].value.index()) {
            std::copy_n(from.params_of(index) + slot, slot_count(twin->value), to.params_of(index) + twin->slot);
            to.instances[index].params_set |= std::uint64_t{1} << twin->index;
        }
    }
}

bool restart_as(WorldState& world, EffectState& effect, const std::shared_ptr<const Program>& program) {
    EffectState fresh(effect.pools.allocator());
    fresh.program = program;
    fresh.finished_instances = effect.finished_instances;
    if (!make_pools(fresh) ||
        !std::all_of(effect.instances.begin(), effect.instances.end(),
                     [&](const InstanceState& instance) { return add_instance(fresh, instance); })) {
        return false;
    }
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        copy_params(effect, fresh, i);
        remove_particles(world.sim, effect, i);
    }
    const bool was_endless = std::any_of(effect.program->emitters.begin(), effect.program->emitters.end(), is_endless);
    effect = std::move(fresh);
    for (std::size_t i = 0; i < effect.instances.size(); ++i) {
        InstanceState& instance = effect.instances[i];
        instance.waiting = 0;
        refresh_scale(effect, i);
        if (instance.handle && !instance.stopped) {
            instance.keep_alive = instance.keep_alive || was_endless;
            start_runs(world, effect, i);
        } else {
            stop_runs(effect, i);
        }
    }
    return true;
}

} // namespace

void stop_instance(EffectState& effect, std::size_t index) {
    effect.instances[index].stopped = true;
    effect.instances[index].keep_alive = false;
    stop_runs(effect, index);
}

void kill_instance(WorldState& world, EffectState& effect, std::size_t index) {
    remove_particles(world.sim, effect, index);
    if (effect.instances[index].handle) {
        finish(world, effect, index, world.sim.killed);
    }
}

} // namespace detail

Instance World::play(const Effect& effect, const PlayOptions& options) {
    using namespace detail;
    Simulation& sim = state_->sim;
    if (!effect) {
        state_->refuse(Problem::missing_key, "play: the effect is empty");
        return {};
    }
    if (!accepts_pose(*state_, {options.position, options.rotation}) || !accepts_scale(*state_, options.scale) ||
        !accepts_time_scale(*state_, options.time_scale) || !accepts_layer(*state_, options.layer) ||
        !accepts_period(*state_, options.period)) {
        return {};
    }
    if (sim.stats.instances >= state_->def.max_instances) {
        sim.stats.dropped_instances += 1;
        state_->refuse(Problem::too_large, "play: the world already has max_instances instances");
        return {};
    }

    // Counting plays within a tick, rather than ever, keeps an extra effect now from changing every effect after it.
    const std::uint64_t own_seed = Hasher().add(sim.seed, sim.stats.ticks, sim.plays_this_tick).value();
    const Axes& axes = state_->def.axes;
    const Pose pose = {axes.to_pixels(options.position), other_angle(axes, options.rotation)};
    InstanceState instance = {.seed = options.seed.value_or(own_seed),
                              .latest = pose,
                              .anchor = pose.position,
                              .given_scale = to_float(options.scale),
                              .tint = options.tint,
                              .layer = options.layer,
                              .group = options.group,
                              .step = step_for(options.time_scale),
                              .period = options.period,
                              .flip_x = options.flip_x,
                              .flip_y = options.flip_y,
                              .keep_alive = options.keep_alive,
                              .own_floor = options.own_floor,
                              .roamed = {pose.position, pose.position}};
    EffectState* const state = find_or_add(sim, EffectAccess::program(effect));
    if (state != nullptr && state->instances.size() >= 2 * state_->def.max_instances) {
        remove_finished_instances(sim, *state); // The game is playing and killing them with no tick between.
    }
    if (state == nullptr || !state_->chunks.prepare() || !sim.addresses.reserve(sim.stats.instances + 1) ||
        !add_instance(*state, instance)) {
        sim.stats.dropped_instances += 1;
        state_->refuse(Problem::out_of_memory, "play: out of memory");
        return {};
    }
    const std::size_t index = state->instances.size() - 1;
    const Instance handle = make_handle(sim, static_cast<std::size_t>(state - sim.effects.data()), index);
    state->instances[index].handle = handle;
    sim.plays_this_tick += options.seed ? 0 : 1;
    sim.stats.instances += 1;
    for (const Param& param : options.params) {
        write_param(*state_, *state, index, param.name, param.value);
    }
    refresh_scale(*state, index);
    start_runs(*state_, *state, index);
    return handle;
}

void World::stop(Instance instance) {
    if (const detail::Address* address = state_->sim.find(instance)) {
        detail::stop_instance(state_->sim.effects[address->effect], address->index);
    }
}

void World::kill(Instance instance) {
    if (const detail::Address* address = state_->sim.find(instance)) {
        detail::kill_instance(*state_, state_->sim.effects[address->effect], address->index);
    }
}

void World::replace(const Effect& old_effect, const Effect& new_effect) {
    if (!new_effect) {
        state_->refuse(Problem::missing_key, "replace: the new effect is empty");
        return;
    }
    for (detail::EffectState& effect : state_->sim.effects) {
        if (effect.program == detail::EffectAccess::program(old_effect) &&
            !detail::restart_as(*state_, effect, detail::EffectAccess::program(new_effect))) {
            state_->refuse(Problem::out_of_memory, "replace: out of memory");
        }
    }
}

} // namespace motes
