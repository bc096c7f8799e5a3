// Particles that the game emits by hand. They wait in a queue until their instance's next tick.
#pragma once

#include "effect/sprites/atlas.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// One emitter of one instance.
struct RunRef {
    EffectState& effect;
    std::uint32_t emitter;
    std::uint32_t instance;
};

/// `particle` is in the world's pixels, and `outward` is along the instance's axes. Returns false, and counts a dropped
/// birth, if there is no room for it.
bool queue_particle(WorldState& world, const RunRef& run, const ParticleDef& particle, Vec2 outward = {});

/// Queues a particle for each pixel of a sprite that is centred on the instance. Returns how many it queued.
std::size_t queue_pixels(WorldState& world, const RunRef& run, const Cutout& sprite);

/// Centres those that are still queued on the instance as it is now.
void carry_queued_pixels(EffectState& effect, std::size_t index);

} // namespace motes::detail
