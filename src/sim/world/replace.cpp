#include "sim/world/replace.hpp"

#include "sim/world/controls.hpp"
#include "sim/world/effect_list.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/play.hpp"
#include "sim/world/seek.hpp"

namespace motes::detail {
namespace {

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
    fresh.has_own_params = effect.has_own_params;
    if (!make_pools(fresh) || !world.chunks.prepare(fresh.workspace) ||
        !std::all_of(effect.instances.begin(), effect.instances.end(),
                     [&](const InstanceState& instance) { return add_instance(fresh, instance); }) ||
        !reserve_schedules(fresh, fresh.instances.size())) {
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
        }
    }
    return true;
}

} // namespace

void replace_effect(WorldState& world, const Effect& old_effect, const Effect& new_effect) {
    for (EffectState& effect : world.sim.effects) {
        if (effect.program == EffectAccess::program(old_effect) &&
            !restart_as(world, effect, EffectAccess::program(new_effect))) {
            world.refuse(Problem::out_of_memory, "replace: out of memory");
        }
    }
    sort_by_program(world.sim);
}

} // namespace motes::detail
