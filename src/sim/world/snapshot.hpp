// Saving and restoring a World's state.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Returns false if memory runs out.
[[nodiscard]] bool copy_effect(EffectState& to, const EffectState& from);

/// Reuses the memory that `to` has. If that runs out, it returns false and leaves `to` half copied.
[[nodiscard]] bool copy_simulation(Simulation& to, const Simulation& from);

/// `saved` must have the world's tick rate. If memory runs out, it returns false and empties the world.
bool restore_simulation(WorldState& world, const Simulation& saved);

} // namespace motes::detail
