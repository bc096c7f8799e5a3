// The phase of a tick in which particles meet each other. It comes after the runs have begun their steps, and before
// their particles are moved and aged.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// For all that is playing.
void interact(WorldState& world);

/// For one sub-emitter graph of an instance that is being sought. Returns its effort.
std::uint64_t interact_alone(WorldState& world, const EffectState& effect, std::size_t instance, std::size_t graph);

/// Follows either, once the tick's deaths are known.
void end_interaction(WorldState& world);

} // namespace motes::detail
