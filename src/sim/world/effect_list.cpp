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
        return std::less<>()(sim.effects[place].identity, program);
    });
}

// An effect that is not playing is of no more use if nothing holds its program. Nor is it if `replace` has left an
// earlier one with the same program, since `play` finds the first.
void forget_abandoned_effects(Simulation& sim) {
    const Program* previous = nullptr;
    for (const std::uint32_t place : sim.by_program) {
        EffectState& effect = sim.effects[place];
        const bool is_twin = std::exchange(previous, effect.identity) == effect.identity;
        if (!effect.program && (is_twin || effect.source.expired())) {
            effect.identity = nullptr;
        }
    }
    sim.effects.erase_if([](const EffectState& effect) { return effect.identity == nullptr; });
    if (sim.effects.size() == sim.by_program.size()) {
        return;
    }
    sim.playing.clear();
    for (std::uint32_t place = 0; place < sim.effects.size(); ++place) {
        if (sim.effects[place].program) {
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
        entry != sim.by_program.end() && sim.effects[*entry].identity == program.get()) {
        return *entry;
    }
    forget_abandoned_effects(sim);
    const auto place = static_cast<std::uint32_t>(sim.effects.size());
    EffectState effect(sim.effects.allocator());
    if (!make_effect(effect, program) || !sim.by_program.reserve(place + 1U) ||
        !sim.effects.push_back(std::move(effect))) {
        return std::nullopt;
    }
    std::uint32_t* const entry = first_entry_for(sim, program.get());
    sim.by_program.push_reserved(place);
    std::rotate(entry, sim.by_program.end() - 1, sim.by_program.end());
    return place;
}

} // namespace

bool make_effect(EffectState& effect, const std::shared_ptr<const Program>& program) {
    assert(effect.pools.empty());
    effect.identity = program.get();
    effect.source = program;
    if (!effect.pools.reserve(program->emitters.size())) {
        return false;
    }
    for (const Emitter& emitter : program->emitters) {
        effect.pools.push_reserved(Pool(emitter.columns, effect.pools.allocator()));
        for (const Routine* const routine :
             {&emitter.birth, &emitter.step, &emitter.first_step, &emitter.event, &emitter.depth}) {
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
        sim.effects[*place].program = program;
        sim.playing.push_reserved(*place);
        std::rotate(entry, sim.playing.end() - 1, sim.playing.end());
    }
    return &sim.effects[*place];
}

void rest_idle_effects(Simulation& sim) {
    for (EffectState& effect : sim.playing_effects()) {
        if (effect.is_idle()) {
            effect.program = nullptr;
        }
    }
    sim.playing.erase_if([&](std::uint32_t place) { return sim.effects[place].program == nullptr; });
    if (!sim.effects.empty() && sim.effects[sim.stats.ticks % sim.effects.size()].source.expired()) {
        forget_abandoned_effects(sim);
    }
}

bool comes_before_by_program(const Simulation& sim, std::uint32_t a, std::uint32_t b) {
    const Program* const first = sim.effects[a].identity;
    const Program* const second = sim.effects[b].identity;
    return first == second ? a < b : std::less<>()(first, second);
}

void sort_by_program(Simulation& sim) {
    std::sort(sim.by_program.begin(), sim.by_program.end(),
              [&](std::uint32_t a, std::uint32_t b) { return comes_before_by_program(sim, a, b); });
}

} // namespace motes::detail
