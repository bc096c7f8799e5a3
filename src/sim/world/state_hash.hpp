// The hash of a World's state.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Carries out World::hash.
std::uint64_t hash_state(const Simulation& sim);

} // namespace motes::detail
