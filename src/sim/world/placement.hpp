// Moving, turning, scaling and flipping an instance. Before its first tick, that changes how it was played.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// These carry out the World's calls. Their arguments have been accepted, and are in pixels.
void move_instance(WorldState& world, EffectState& effect, std::size_t index, Vec2 position);
void teleport_instance(WorldState& world, EffectState& effect, std::size_t index, Vec2 position);
void turn_instance(WorldState& world, EffectState& effect, std::size_t index, float degrees);
void scale_instance(WorldState& world, EffectState& effect, std::size_t index, float scale);
void flip_instance(WorldState& world, EffectState& effect, std::size_t index, bool flip_x, bool flip_y);

/// Comes before a tick. It prewarms again those that were placed while they waited for it.
void make_owed_prewarms(WorldState& world);

} // namespace motes::detail
