// What comes of something that happened to a particle: an Event for the game, and children.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Something that happened to one particle, in the world's pixels.
struct ParticleEvent {
    Trigger what = Trigger::birth;
    std::uint32_t slot = 0; ///< In its run.
    float age = 0;          ///< Ticks. For a path, at its start.
    float end_age = 0;      ///< At the tick's end.
    Vec2 position = {};
    Vec2 velocity = {};
    Vec2 normal = {}; ///< For a hit, or a death by one.
    float until = 0;  ///< For a path: the age at its end,
    Vec2 travel = {}; ///< and how far it goes in a tick.
    Color color = {}; ///< Without the instance's tint.
};

/// The run that some ParticleEvents are from.
struct RunView {
    EffectState& effect;
    const Emitter& emitter;
    std::size_t run;
    const Run& state;
    Columns columns;
};

/// Adds to `world.events` and `world.pending_children` what the emitter asks for.
void act_on(WorldState& world, const RunView& source, const ParticleEvent& event);

} // namespace motes::detail
