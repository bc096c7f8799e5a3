// Smoothing out the staircase that a ribbon follows behind something that moves in whole pixels.
#pragma once

#include "draw/rungs.hpp"

namespace motes::detail {

/// Moves the points of an open ribbon, each by less than a cell of the grid. It uses the `leaving` columns as scratch.
void smooth_staircase(const RibbonPoints& points, RibbonSpan ribbon, int grid);

} // namespace motes::detail
