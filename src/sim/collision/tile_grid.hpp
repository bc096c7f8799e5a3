// Reading a grid of tiles. The first three are the grid's part of the functions in geometry.hpp.
#pragma once

#include "sim/collision/geometry.hpp"

namespace motes::detail {

Hit cast_at_grid(const Shape& grid, Point from, Point way, double radius);
bool overlaps_grid(const Shape& grid, Point at, double radius, bool with_platforms);
std::optional<Point> way_out_of_grid(const Shape& grid, Point at, double radius);

/// The line that cuts a tile, as it is seen on the screen.
struct Slope {
    float left = 0; ///< How far down each side it is, as a share of the tile.
    float right = 0;
    float side = 0; ///< 1 if what is below it is solid, and -1 if what is above is.
};

/// For each Tile.
inline constexpr std::array<Slope, tile_kinds> slopes = {
    {{}, {}, {}, {1, 0, 1}, {0, 1, 1}, {1, 0.5F, 1}, {0.5F, 0, 1}, {0, 0.5F, 1}, {0.5F, 1, 1}, {1, 0, -1}, {0, 1, -1}}};

constexpr bool is_slope(Tile tile) {
    return tile >= Tile::slope_up;
}

/// From `first` to `last`, both included.
struct CellRange {
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
};

/// The columns and rows that an area meets. They can include one beyond each end of the grid.
std::array<CellRange, 2> cells_under(const Shape& grid, const Extent& area);

/// It is empty beyond the grid.
Tile tile_at(const TileGrid& grid, int column, int row);

/// The tiles at the corners of those cells, as TileWindow::read gives them.
std::uint32_t corner_tiles(const TileGrid& grid, CellRange columns, CellRange rows);

/// Whether any of those cells is not empty, or they are too many to read.
bool is_near_tiles(const TileGrid& grid, CellRange columns, CellRange rows);

/// A *window* has a byte for each of some cells of a grid, row after row, with an empty column on each side and an
/// empty row before the first. The low half of a byte is the cell's Tile, and the high half that of the cell in the
/// next row. So one read gives a square of four cells.
void fill_window(const TileGrid& grid, CellRange columns, CellRange rows, std::uint8_t* to);

inline int window_pitch(CellRange columns) {
    return columns.count() + 2;
}

/// With some to spare, since that read takes a word.
inline std::size_t window_bytes(CellRange columns, CellRange rows) {
    return static_cast<std::size_t>(window_pitch(columns)) * static_cast<std::size_t>(rows.count() + 1) + 4;
}

} // namespace motes::detail
