// Drawing a call that distorts.
#pragma once

#include "base/memory.hpp"
#include "raster/canvas/surface.hpp"

namespace motes::detail {

/// `view` is the list's size. `copy` is memory to reuse; without enough, nothing is drawn.
void distort(const Surface& surface, const DrawCall& call, Size view, Array<std::uint8_t>& copy);

} // namespace motes::detail
