// The check of a whole world, which the other tests rely on: it must notice each kind of damage.
#include "sim/world/invariants.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

using detail::Column;
using detail::WorldState;

// Three instances of one emitter, of which the last has been killed. The first has a particle queued.
World world_to_damage() {
    World world;
    const Effect effect = emitter("rate = 300\nlife = 5", "[params]\nunused = 1");
    const std::array instances = {world.play(effect), world.play(effect), world.play(effect)};
    world.set_time_scale(Group{1}, 2);
    world.set_time_scale(Group{2}, 2);
    world.add_collider({Circle{{500, 0}, 1}});
    world.add_collider({Circle{{600, 0}, 1}});
    run(world, 5);
    world.kill(instances[2]);
    world.emit_particle(instances[0], "0");
    return world;
}

detail::EffectState& only_effect(WorldState& state) {
    return state.sim.effects[0];
}

detail::Run& run_at(WorldState& state, std::size_t instance) {
    return only_effect(state).pools[0].runs[instance];
}

float& life_at(WorldState& state, std::size_t instance, std::size_t slot) {
    return only_effect(state).pools[0].columns_at(run_at(state, instance).first)[Column::life][slot];
}

TEST(Invariants, EachKindOfDamageIsNamed) {
    const std::map<std::string_view, void (*)(WorldState&)> damages = {
        {"the stats count the instances that have handles", [](WorldState& it) { it.sim.stats.instances += 1; }},
        {"the stats count the live particles of all runs", [](WorldState& it) { it.sim.stats.particles -= 1; }},
        {"a tick leaves no work for the next", [](WorldState& it) { ASSERT_TRUE(it.moves.push_back({})); }},
        {"each emitter has a pool", [](WorldState& it) { only_effect(it).pools.clear(); }},
        {"each instance has a run in each pool", [](WorldState& it) { only_effect(it).pools[0].runs.truncate(2); }},
        {"each instance has a row of parameters", [](WorldState& it) { only_effect(it).params.clear(); }},
        {"each instance is indexed", [](WorldState& it) { only_effect(it).by_group.clear(); }},
        {"an instance can be found by its layer and its group",
         [](WorldState& it) { only_effect(it).instances[0].layer = 1; }},
        {"an effect that has instances is playing", [](WorldState& it) { it.sim.playing.clear(); }},
        {"the effects that are playing are listed in order",
         [](WorldState& it) { ASSERT_TRUE(it.sim.playing.push_back(0)); }},
        {"each effect can be found by its program", [](WorldState& it) { it.sim.by_program.clear(); }},
        {"an effect counts its finished instances", [](WorldState& it) { only_effect(it).finished_instances = 0; }},
        {"a finished instance has no live particles", [](WorldState& it) { run_at(it, 2).live = 1; }},
        {"a handle leads to its instance", [](WorldState& it) { it.sim.addresses[0].index = 1; }},
        {"an instance counts the particles that are queued for it",
         [](WorldState& it) { only_effect(it).manual_particles.clear(); }},
        {"an instance remembers its largest scale", [](WorldState& it) { only_effect(it).instances[0].scale = 2; }},
        {"a pool has all its emitter's columns",
         [](WorldState& it) {
             detail::Pool bare({}, it.heap.allocator());
             bare.runs = std::move(only_effect(it).pools[0].runs);
             only_effect(it).pools[0] = std::move(bare);
         }},
        {"a run's particles fit in it", [](WorldState& it) { run_at(it, 0).capacity = 0; }},
        {"a pool's store holds its slots",
         [](WorldState& it) {
             run_at(it, 2).capacity = 1U << 20U;
             only_effect(it).pools[0].find_end();
         }},
        {"each schedule has one run", [](WorldState& it) { run_at(it, 0).schedule = 7; }},
        {"all births have their slots", [](WorldState& it) { run_at(it, 0).incoming = 1; }},
        {"a run keeps one time", [](WorldState& it) { run_at(it, 0).clock += 1; }},
        {"a run lies inside its pool", [](WorldState& it) { run_at(it, 0).first = 1U << 20U; }},
        {"runs lie in order, and no slot has two owners",
         [](WorldState& it) { run_at(it, 1).first = run_at(it, 0).first; }},
        {"a run counts its live particles", [](WorldState& it) { life_at(it, 0, 0) = 0; }},
        {"the slots that no run uses are vacant", [](WorldState& it) { life_at(it, 2, 0) = 60; }},
        {"an effect knows that a parameter has been set",
         [](WorldState& it) { only_effect(it).instances[0].params_set = 1; }},
        {"no handle is newer than the serial number", [](WorldState& it) { it.sim.serial = 1; }},
        {"only instances have addresses", [](WorldState& it) { it.sim.addresses[2].handle = {2}; }},
        {"the free list has each unused address once", [](WorldState& it) { it.sim.addresses[2].index = 2; }},
        {"the groups' clocks are sorted", [](WorldState& it) { it.sim.group_clocks[0].group = {3}; }},
        {"the colliders, their parts and their tree agree",
         [](WorldState& it) { const_cast<detail::ColliderState&>(it.sim.colliders[1]).handle = {}; }},
    };
    for (const auto& [invariant, damage] : damages) {
        World world = world_to_damage();
        ASSERT_TRUE(is_sound(world));
        damage(detail::WorldAccess::state(world));
        const std::vector<std::string_view> broken = detail::broken_invariants(detail::WorldAccess::state(world));
        EXPECT_EQ(std::count(broken.begin(), broken.end(), invariant), 1) << invariant;
        EXPECT_FALSE(is_sound(world)) << invariant;
    }
}

} // namespace
} // namespace motes::test
