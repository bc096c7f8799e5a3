#include "sim/world/effect_list.hpp"

#include "sim/world/world_state.hpp"
#include "vm/machine.hpp"

#include <cassert>
#include <numeric>

namespace motes::detail {
namespace {

// The first entry of `by_program` that is for the program, or for one at a higher address.
std::uint32_t* first_entry_for(Simulation& sim, const Program* program) {
    return std::partition_point(sim.by_program.begin(), sim.by_program.end(), [&](std::uint32_t place) {
        return std::less<>()(sim.effects[place].program.get(), program);
    });
}

// An effect that is not playing, and that the game has let go of, can never be played again.
void forget_abandoned_effects(Simulation& sim) {
    for (const std::uint32_t* entry = sim.by_program.begin(); entry != sim.by_program.end();) {
        const Program* const program = sim.effects[*entry].program.get();
        const std::uint32_t* const end =
            std::find_if(entry, std::as_const(sim).by_program.end(),
                         [&](std::uint32_t place) { return sim.effects[place].program.get() != program; });
        // After `replace`, several effects can have one program.
        const bool is_held = sim.effects[*entry].program.use_count() > end - entry;
        for (; entry != end; ++entry) {
            if (!is_held && sim.effects[*entry].is_idle()) {
                sim.effects[*entry].program = nullptr;
            }
        }
    }
    sim.effects.erase_if([](const EffectState& effect) { return effect.program == nullptr; });
    if (sim.effects.size() == sim.by_program.size()) {
        return;
    }
    sim.playing.clear();
    for (std::uint32_t place = 0; place < sim.effects.size(); ++place) {
        if (!sim.effects[place].is_idle()) {
            sim.playing.push_reserved(place);
        }
        for (const InstanceState& instance : sim.effects[place].instances) {
            if (instance.handle) {
                sim.addresses[address_index(instance.handle)].effect = place;
            }
        }
    }
    sim.by_program.truncate(sim.effects.size());
    std::iota(sim.by_program.begin(), sim.by_program.end(), 0U);
    sort_by_program(sim);
}

// Returns its place.
std::optional<std::uint32_t> find_or_add(Simulation& sim, const std::shared_ptr<const Program>& program) {
    if (const std::uint32_t* const entry = first_entry_for(sim, program.get());
        entry != sim.by_program.end() && sim.effects[*entry].program == program) {
        return *entry;
    }
    forget_abandoned_effects(sim);
    const auto place = static_cast<std::uint32_t>(sim.effects.size());
    EffectState effect(sim.effects.allocator());
    effect.program = program;
    if (!make_pools(effect) || !sim.by_program.reserve(place + 1U) || !sim.effects.push_back(std::move(effect))) {
        return std::nullopt;
    }
    std::uint32_t* const entry = first_entry_for(sim, program.get());
    sim.by_program.push_reserved(place);
    std::rotate(entry, sim.by_program.end() - 1, sim.by_program.end());
    return place;
}

} // namespace

bool make_pools(EffectState& effect) {
    assert(effect.pools.empty());
    if (!effect.pools.reserve(effect.program->emitters.size())) {
        return false;
    }
    for (const Emitter& emitter : effect.program->emitters) {
        effect.pools.push_reserved(Pool(emitter.columns, effect.pools.allocator()));
        for (const Routine* const routine : {&emitter.birth, &emitter.step, &emitter.event_color, &emitter.depth}) {
            effect.workspace = std::max(effect.workspace, staging_cells(emitter) + workspace_for(*routine));
        }
    }
    return true;
}

EffectState* wake_effect(Simulation& sim, const std::shared_ptr<const Program>& program) {
    const std::optional<std::uint32_t> place = find_or_add(sim, program);
    if (!place || !sim.playing.reserve(sim.effects.size())) {
        return nullptr;
    }
    if (std::uint32_t* const entry = std::lower_bound(sim.playing.begin(), sim.playing.end(), *place);
        entry == sim.playing.end() || *entry != *place) {
        sim.playing.push_reserved(*place);
        std::rotate(entry, sim.playing.end() - 1, sim.playing.end());
    }
    return &sim.effects[*place];
}

void rest_idle_effects(Simulation& sim) {
    sim.playing.erase_if([&](std::uint32_t place) { return sim.effects[place].is_idle(); });
}

bool comes_before_by_program(const Simulation& sim, std::uint32_t a, std::uint32_t b) {
    const Program* const first = sim.effects[a].program.get();
    const Program* const second = sim.effects[b].program.get();
    return first == second ? a < b : std::less<>()(first, second);
}

void sort_by_program(Simulation& sim) {
    std::sort(sim.by_program.begin(), sim.by_program.end(),
              [&](std::uint32_t a, std::uint32_t b) { return comes_before_by_program(sim, a, b); });
}

} // namespace motes::detail
