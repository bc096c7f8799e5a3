// Filling a draw list: the pools are cut into ranges, each range makes its marks, and those are joined into batches.
#pragma once

#include "draw/draw_state.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// The view must have been accepted and converted to pixels, and the list must be empty. If memory runs out, it returns
/// false and leaves the list half filled.
[[nodiscard]] bool draw_world(const WorldState& world, const View& view, const Selection& selection, DrawState& list);

/// The same for World::draw_instances.
[[nodiscard]] bool draw_instances(const WorldState& world, const View& view, std::span<const Instance> instances,
                                  DrawState& list);

} // namespace motes::detail
