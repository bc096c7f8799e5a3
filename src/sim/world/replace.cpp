#include "sim/world/replace.hpp"

#include "sim/world/carry_over.hpp"
#include "sim/world/controls.hpp"
#include "sim/world/effect_list.hpp"
#include "sim/world/finish.hpp"
#include "sim/world/param_notes.hpp"
#include "sim/world/play.hpp"
#include "sim/world/seek.hpp"

namespace motes::detail {
namespace {

// It has all the instances of the old one, and the particles of those emitters that can be carried over. Returns false
// if memory runs out.
bool fill_successor(WorldState& world, const EffectState& old, const Matches& matches, EffectState& fresh) {
    fresh.finished_instances = old.finished_instances;
    fresh.has_own_params = old.has_own_params;
    fresh.owes_prewarms = old.owes_prewarms;
    fresh.is_moving = old.is_moving;
    fresh.has_newcomers = old.has_newcomers;
    for (std::size_t index = 0; index < old.instances.size(); ++index) {
        if (!add_instance(fresh, old.instances[index]) || !carry_params(old, fresh, index)) {
            return false;
        }
        derive_params(fresh, index);
        std::copy_n(old.meters_of(index),
                    std::min({old.program->meters, fresh.program->meters, std::size_t{first_gauge_meter}}),
                    fresh.meters_of(index));
    }
    for (std::size_t emitter = 0; emitter < fresh.pools.size(); ++emitter) {
        if (const std::optional<std::size_t> match = matches[emitter];
            match && !carry_over(world.sim, old, *match, fresh, emitter)) {
            return false;
        }
    }
    return world.chunks.prepare(fresh.workspace) && reserve_schedules(fresh, fresh.instances.size()) &&
           fresh.manual_particles.copy_from(old.manual_particles);
}

// Those whose emitter has gone go too.
void requeue_manual_particles(const Simulation& sim, EffectState& effect, const Matches& matches) {
    for (ManualParticle& manual : effect.manual_particles) {
        const auto match = std::find(matches.begin(), matches.end(), manual.emitter);
        manual.emitter = static_cast<std::uint32_t>(match - matches.begin());
        if (const Address* const address = sim.find(manual.instance); address != nullptr && match == matches.end()) {
            effect.instances[address->index].waiting -= 1;
        }
    }
    effect.manual_particles.erase_if([&](const ManualParticle& manual) { return manual.emitter == matches.size(); });
}

// The emitters that have nothing to carry on from, or only particles that were born for another space.
struct Newcomers {
    EmitterSet unmatched;
    EmitterSet in_new_space;
};

Newcomers newcomers_of(const Program& old_program, const Program& program, const Matches& matches) {
    Newcomers newcomers;
    for (std::size_t emitter = 0; emitter < matches.size(); ++emitter) {
        const std::optional<std::size_t> old = matches[emitter];
        newcomers.unmatched[emitter] = !old;
        newcomers.in_new_space[emitter] = old && !has_same_space(old_program.emitters[*old], program.emitters[emitter]);
    }
    // A seek cannot bring back the children of parents that it leaves alone.
    for (const Emitter& parent : program.emitters) {
        for (const SubEmitter& sub_emitter : parent.sub_emitters) {
            newcomers.in_new_space[sub_emitter.child] = false;
        }
    }
    return newcomers;
}

void seek_newcomers(WorldState& world, EffectState& effect, std::size_t index, const Newcomers& newcomers) {
    EmitterSet chosen = newcomers.unmatched;
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        if (newcomers.in_new_space[emitter] && effect.instances[index].emitting &&
            !effect.program->emitters[emitter].emits_by_distance &&
            effect.pools[emitter].runs[index].manual_count == 0) {
            remove_particles(world.sim, effect.pools[emitter], index);
            chosen[emitter] = true;
        }
    }
    if (chosen.any()) {
        start_some_runs(world, effect, index, chosen);
    }
}

bool change_program(WorldState& world, EffectState& effect, const std::shared_ptr<const Program>& program) {
    EffectState fresh(effect.pools.allocator());
    if (!make_effect(fresh, program)) {
        return false;
    }
    if (!effect.program) { // It has only its place in the draw order to pass on.
        effect = std::move(fresh);
        return true;
    }
    fresh.program = program;
    const Matches matches = match_emitters(*effect.program, *program);
    if (!fill_successor(world, effect, matches, fresh)) {
        return false;
    }
    const bool was_endless = std::any_of(effect.program->emitters.begin(), effect.program->emitters.end(),
                                         std::mem_fn(&Emitter::is_endless));
    world.sim.stats.particles -= effect.live_particles() - fresh.live_particles();
    const std::shared_ptr<const Program> old_program = effect.program;
    effect = std::move(fresh);
    requeue_manual_particles(world.sim, effect, matches);

    const Newcomers newcomers = newcomers_of(*old_program, *program, matches);
    for (std::size_t index = 0; index < effect.instances.size(); ++index) {
        InstanceState& instance = effect.instances[index];
        const bool was_played_endless = !std::exchange(instance.was_replaced, true) && was_endless;
        refresh_scale(effect, index);
        if (!instance.handle || instance.stopped) {
            continue;
        }
        instance.outlasts_edits = instance.outlasts_edits || was_played_endless;
        if (instance.is_new) {
            restart_instance(world, effect, index);
        } else {
            seek_newcomers(world, effect, index, newcomers);
        }
    }
    return true;
}

void change_or_refuse(WorldState& world, EffectState& effect, const std::shared_ptr<const Program>& program) {
    if (!change_program(world, effect, program)) {
        world.refuse(Problem::out_of_memory, "replace: out of memory");
    }
}

bool are_one(const std::weak_ptr<const Program>& a, const std::weak_ptr<const Program>& b) {
    return !a.owner_before(b) && !b.owner_before(a);
}

// Each entry leads straight to the latest version, so the versions between can be freed.
bool remember(WorldState& world, const std::shared_ptr<const Program>& old_program,
              const std::shared_ptr<const Program>& new_program) {
    for (Replacement& earlier : world.replacements) {
        if (are_one(earlier.new_program, old_program)) {
            earlier.new_program = new_program;
        }
    }
    world.replacements.erase_if([&](const Replacement& it) {
        const bool is_repeated = are_one(it.old_program, old_program) && are_one(it.new_program, new_program);
        return is_repeated || it.old_program.expired() || it.new_program.expired() ||
               are_one(it.old_program, it.new_program);
    });
    return old_program == new_program ||
           world.replacements.push_back({old_program, new_program, world.sim.take_serial()});
}

} // namespace

void replace_effect(WorldState& world, const Effect& old_effect, const Effect& new_effect) {
    const std::shared_ptr<const Program>& old_program = EffectAccess::program(old_effect);
    if (!old_program) {
        return;
    }
    if (!remember(world, old_program, EffectAccess::program(new_effect))) {
        world.refuse(Problem::out_of_memory, "replace: out of memory");
        return;
    }
    for (EffectState& effect : world.sim.effects) {
        if (effect.identity == old_program.get()) {
            change_or_refuse(world, effect, EffectAccess::program(new_effect));
        }
    }
    sort_by_program(world.sim);
}

void hold_replacements(WorldState& world, std::uint64_t serial) {
    for (Replacement& replacement : world.replacements) {
        replacement.held = replacement.serial > serial ? replacement.new_program.lock() : nullptr;
    }
}

void replace_again(WorldState& world) {
    Array<Replacement>& all = world.replacements;
    if (std::none_of(all.begin(), all.end(), [](const Replacement& it) { return it.held != nullptr; })) {
        return;
    }
    for (EffectState& effect : world.sim.effects) {
        const auto applies = [&](const Replacement& it) { return it.held && are_one(it.old_program, effect.source); };
        if (const Replacement* const found = std::find_if(all.begin(), all.end(), applies); found != all.end()) {
            change_or_refuse(world, effect, found->held);
        }
    }
    sort_by_program(world.sim);
    for (Replacement& replacement : all) {
        replacement.held = nullptr;
    }
}

} // namespace motes::detail
