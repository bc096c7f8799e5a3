#include "sim/world/profile.hpp"

namespace motes::detail {
namespace {

void add_to_profile(Profile& profile, const TimeTally& tally) {
    profile.particles += tally.particles;
    profile.play += tally.seconds(Phase::play);
    profile.move += tally.seconds(Phase::move);
    profile.events += tally.seconds(Phase::events);
    profile.spawn += tally.seconds(Phase::spawn);
    profile.upkeep += tally.seconds(Phase::upkeep);
    profile.draw += tally.seconds(Phase::draw);
}

} // namespace

void start_profiling(WorldState& world) {
    world.is_profiling = true;
    world.profiled_ticks = 0;
    world.tally = {};
    for (EffectState& effect : world.sim.effects) {
        effect.tally = {};
    }
}

void profile_tick(WorldState& world) {
    if (!world.is_profiling) {
        return;
    }
    world.profiled_ticks += 1;
    world.tally.particles += world.sim.stats.particles;
    for (EffectState& effect : world.sim.playing_effects()) {
        effect.tally.particles += effect.live_particles();
    }
}

Profile profile_of_world(const WorldState& world) {
    Profile profile = {.ticks = world.profiled_ticks};
    add_to_profile(profile, world.tally);
    return profile;
}

Profile profile_of_effect(const WorldState& world, const Program* program) {
    Profile profile = {.ticks = world.profiled_ticks};
    for (const EffectState& effect : world.sim.effects) {
        if (effect.identity == program) {
            add_to_profile(profile, effect.tally);
        }
    }
    return profile;
}

} // namespace motes::detail
