// Putting an instance at any moment of its time, which is also how it is prewarmed.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Starts an instance from the beginning, and takes it through any prewarm and so many seconds more. Its runs must be
/// empty.
void start_runs(WorldState& world, EffectState& effect, std::size_t instance, double seconds = 0);

/// Removes the instance's particles, with those that the game has queued, and starts it again so many seconds in.
void seek_instance(WorldState& world, EffectState& effect, std::size_t instance, double seconds);

} // namespace motes::detail
