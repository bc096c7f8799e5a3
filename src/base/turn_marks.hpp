// Turning marks about a point, for a view that is rotated.
#pragma once

#include "motes/draw_list.hpp"

namespace motes::detail {

/// Clockwise, in the batch's own columns, which the caller must be free to change.
void turn_marks(const Batch& batch, float degrees, Vec2 pivot);

} // namespace motes::detail
