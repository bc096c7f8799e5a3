// Finds which marks of a batch touch a Surface, and chooses how they are drawn.
#pragma once

#include "raster/canvas/surface.hpp"

namespace motes::detail {

/// Draws one batch inside the clip of a Surface that is not 16-bit. On an indexed one, `settle_mixtures` must follow.
void draw_batch(Surface& surface, const Batch& batch, Vec2 origin, float zoom);

} // namespace motes::detail
