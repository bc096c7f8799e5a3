// Hot reload: changing the instances of one effect to another, in place.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Carries out World::replace. The new effect must not be empty.
void replace_effect(WorldState& world, const Effect& old_effect, const Effect& new_effect);

/// These go before and after a restore, and make again the replacements that came after the snapshot's serial number.
void hold_replacements(WorldState& world, std::uint64_t serial);
void replace_again(WorldState& world);

} // namespace motes::detail
