// Reading the game's tile grid. The first three are the grid's part of the functions in geometry.hpp.
#pragma once

#include "sim/geometry.hpp"

namespace motes::detail {

std::optional<Hit> cast_at_grid(const Obstacle& grid, Point from, Point way, double radius);
bool overlaps_grid(const Obstacle& grid, Point at, double radius, bool with_platforms);
std::optional<Point> way_out_of_grid(const Obstacle& grid, Point at, double radius);

/// For each of some particles, the cells from first to last, both included: whole numbers that are in the grid, unless
/// the first is past the last.
struct CellRanges {
    const float *first_column, *last_column, *first_row, *last_row;
    std::size_t count;
};

/// Sets to 1 the mark of each particle whose cells are not all empty, or are too many to read.
void mark_near_tiles(const TileGrid& grid, const CellRanges& ranges, float* marks);

} // namespace motes::detail
