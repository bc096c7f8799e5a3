// What the birth routine is told of each spawn request.
#pragma once

#include "sim/emission/spawn_request.hpp"
#include "sim/world/world_state.hpp"
#include "vm/machine.hpp"

namespace motes::detail {

/// The machine must be aimed at a block that has a piece for each request.
void provide_birth_inputs(Machine& machine, const WorldState& world, const EffectState& effect, std::size_t emitter,
                          std::span<const SpawnRequest> requests);

} // namespace motes::detail
