// Reading the game's tile grid. The first three are the grid's part of the functions in geometry.hpp.
#pragma once

#include "sim/collision/geometry.hpp"

namespace motes::detail {

std::optional<Hit> cast_at_grid(const ColliderState& grid, Point from, Point way, double radius);
bool overlaps_grid(const ColliderState& grid, Point at, double radius, bool with_platforms);
std::optional<Point> way_out_of_grid(const ColliderState& grid, Point at, double radius);

/// From `first` to `last`, both included.
struct CellRange {
    int first = 0;
    int last = 0;
};

/// Whether any of those cells is not empty, or they are too many to read.
bool is_near_tiles(const TileGrid& grid, CellRange columns, CellRange rows);

/// Writes a byte for each of those cells, which must be in the grid, row after row. Its low four bits are 0
/// if the cell is empty, and its high four if the cell in the next row is, or there is none.
void copy_tiles(const TileGrid& grid, CellRange columns, CellRange rows, std::uint8_t* to);

} // namespace motes::detail
