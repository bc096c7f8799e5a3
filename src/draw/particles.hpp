// The same looks as a draw list has, but unquantised and with one record for each particle.
#pragma once

#include "sim/world/world_state.hpp"

#include <vector>

namespace motes::detail {

/// Every live particle, in draw order and in pixels.
std::vector<Particle> list_particles(const WorldState& world);

} // namespace motes::detail
