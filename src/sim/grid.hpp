// Reading the game's tile grid. The first three are the grid's part of the functions in geometry.hpp.
#pragma once

#include "sim/geometry.hpp"

namespace motes::detail {

std::optional<Hit> cast_at_grid(const Obstacle& grid, Point from, Point way, double radius);
bool overlaps_grid(const Obstacle& grid, Point at, double radius, bool with_platforms);
std::optional<Point> way_out_of_grid(const Obstacle& grid, Point at, double radius);

/// The cells from `first` to `last`, both included.
struct Cells {
    int first = 0;
    int last = 0;
};

/// Whether any of these is not empty. They must be in the grid.
bool holds_tile(const TileGrid& grid, Cells columns, Cells rows);

} // namespace motes::detail
