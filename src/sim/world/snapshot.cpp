#include "sim/world/snapshot.hpp"

#include "sim/world/replace.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// Grows or shrinks `items` to match `source`, and copies each item into memory that it may already have.
template <class T, class Make, class Copy>
bool copy_each(Array<T>& items, const Array<T>& source, const Make& make, const Copy& copy) {
    // These items are large, and a snapshot that is used only once should have no more than it holds.
    if (!(items.empty() ? items.reserve_exactly(source.size()) : items.reserve(source.size()))) {
        return false;
    }
    items.truncate(source.size());
    while (items.size() < source.size()) {
        items.push_reserved(make(items.allocator()));
    }
    for (std::size_t i = 0; i < source.size(); ++i) {
        if (!copy(items[i], source[i])) {
            return false;
        }
    }
    return true;
}

} // namespace

bool copy_effect(EffectState& to, const EffectState& from) {
    if (to.program != from.program) {
        to.program = from.program;
    }
    if (to.identity == from.identity && to.is_idle() && from.is_idle()) {
        return true;
    }
    if (to.identity != from.identity) {
        to.identity = from.identity;
        to.source = from.source;
        to.tally = {};
    }
    to.owes_prewarms = from.owes_prewarms;
    to.is_moving = from.is_moving;
    to.has_newcomers = from.has_newcomers;
    to.finished_instances = from.finished_instances;
    to.workspace = from.workspace;
    to.has_own_params = from.has_own_params;
    return to.instances.copy_from(from.instances) && to.params.copy_from(from.params) &&
           to.param_notes.copy_from(from.param_notes) && to.meters.copy_from(from.meters) &&
           to.manual_particles.copy_from(from.manual_particles) && to.by_layer.copy_from(from.by_layer) &&
           to.by_group.copy_from(from.by_group) &&
           copy_each(
               to.pools, from.pools, [](const Allocator& allocator) { return Pool({}, allocator); },
               [](Pool& pool, const Pool& source) { return pool.copy_from(source); });
}

bool copy_simulation(Simulation& to, const Simulation& from) {
    static_cast<Counters&>(to) = from;
    return to.playing.copy_from(from.playing) && to.by_program.copy_from(from.by_program) &&
           to.addresses.copy_from(from.addresses) && to.killed.copy_from(from.killed) &&
           to.group_clocks.copy_from(from.group_clocks) && to.colliders.copy_from(from.colliders) &&
           copy_each(
               to.effects, from.effects, [](const Allocator& allocator) { return EffectState(allocator); },
               copy_effect);
}

bool restore_simulation(WorldState& world, const Simulation& saved) {
    assert(saved.tick_rate == world.sim.tick_rate);
    Simulation& sim = world.sim;
    const std::uint64_t serial = std::max(sim.serial, saved.serial);
    std::size_t workspace = 0;
    for (const EffectState& effect : saved.playing_effects()) {
        workspace = std::max(workspace, effect.workspace);
    }
    hold_replacements(world, saved.serial);
    const bool copied = world.chunks.prepare(workspace) && copy_simulation(sim, saved);
    if (!copied) {
        world.clear();
        world.refuse(Problem::out_of_memory, "restore: out of memory");
    }
    sim.serial = serial;
    world.finished.clear();
    world.events.clear();
    replace_again(world);
    return copied;
}

} // namespace motes::detail
