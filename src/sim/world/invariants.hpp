// A check of everything that must hold of a World between calls. It reads every particle, so it is for tests.
#pragma once

#include "sim/world/world_state.hpp"

#include <string_view>
#include <vector>

namespace motes::detail {

/// Returns a sentence for each invariant that does not hold, and so nothing for a sound world.
std::vector<std::string_view> broken_invariants(const WorldState& world);

} // namespace motes::detail
