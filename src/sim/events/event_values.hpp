// What particles looked like when something happened to them, and what their sub-emitters read of them.
#pragma once

#include "sim/events/particle_event.hpp"

namespace motes::detail {

/// The most events that can be given their values at once.
inline constexpr std::size_t event_batch_size = 128;

/// Sets each event's `color`, and the source's `exports`. Those last until the world's workspace is next used.
void find_event_values(WorldState& world, EventSource& source, std::span<ParticleEvent> events);

} // namespace motes::detail
