// What comes of something that happened to a particle: an Event for the game, and children.
#pragma once

#include "sim/world/emitter_space.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Something that happened to one particle, in the world's pixels.
struct ParticleEvent {
    Trigger what;
    std::uint32_t run;
    std::uint32_t slot; ///< In its pool.
    float age;          ///< Ticks. For a path, at its start.
    float end_age;      ///< At the tick's end.
    Vec2 position;
    Vec2 velocity;
    Vec2 normal; ///< For a hit, or a death by one; otherwise 0.
    float until; ///< For a path: the age at its end,
    Vec2 travel; ///< and how far it goes in a tick.
    Color color; ///< Without the instance's tint.
    // For a hit, as in HitRecord.
    float hit_count = 0;
    float hit_what = 0;
    std::uint32_t hit_cell = 0;
};

/// The pool that some ParticleEvents are from.
struct EventSource {
    EventSource(EffectState& owner, std::size_t index)
        : effect(owner), emitter(owner.program->emitters[index]), pool(owner.pools[index]), columns(pool.columns_at(0)),
          spaces(owner.instances.data()) {}

    EffectState& effect;
    const Emitter& emitter;
    const Pool& pool;
    Columns columns;
    SpaceCache spaces;
    union { // Which spares them their constructors.
        /// For each of the emitter's, with a cell for each of the events that are acted on together.
        Operand exports[most_exports];
    };
};

/// Adds to `world.events` and `world.children` what the emitter asks for.
void act_on(WorldState& world, EventSource& source, std::span<const ParticleEvent> events);

} // namespace motes::detail
