// Drawing a batch on a Surface, by stamping its marks where that can be done and otherwise through the Painter.
#pragma once

#include "raster/canvas/surface.hpp"

namespace motes::detail {

/// Draws one batch inside the clip of a Surface that is not 16-bit. On an indexed one, `settle_mixtures` must follow.
void draw_batch(Surface& surface, const Batch& batch, Vec2 origin, float zoom);

} // namespace motes::detail
