// The colours that particles had when something happened to them.
#pragma once

#include "sim/events/particle_event.hpp"

namespace motes::detail {

/// The most events that can be given their colours at once.
inline constexpr std::size_t event_batch_size = 128;

/// Sets each event's `color`.
void find_event_colors(WorldState& world, const EventSource& source, std::span<ParticleEvent> events);

} // namespace motes::detail
