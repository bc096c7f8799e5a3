// The kernel that turns quad marks into vertices.
#pragma once

#include "draw/marks.hpp"
#include "motes/world.hpp"

namespace motes::detail {

/// Writes four vertices for each mark of a batch of quads. Its columns must be readable for max_lanes past their end,
/// and there must be room for as many more quads.
void expand_quads(Target target, const Batch& batch, Vec2 origin, float zoom, Bounds uv, Vertex* vertices);

} // namespace motes::detail
