// Starting instances.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// The options must have been accepted. `pose` is their position and rotation in pixels. Returns a null handle, and
/// tells the log why, if there is no room for the instance.
Instance play_instance(WorldState& world, const std::shared_ptr<const Program>& program, const Pose& pose,
                       const PlayOptions& options);

/// Adds a row to each of the effect's arrays, with default parameters and empty runs. Returns false if memory runs out.
bool add_instance(EffectState& effect, const InstanceState& instance);

} // namespace motes::detail
