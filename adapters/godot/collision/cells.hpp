// The tiles that a World's grid can hold.
#pragma once

#include "godot/collision/piece.hpp"

namespace motes::godot {

struct Cells {
    std::vector<Tile> tiles; ///< Row after row. There may be none.
    int columns = 0;
    int rows = 0;
    Vec2 origin = {};
    Vec2 tile_size = {};
    std::uint16_t category = 0;

    Tile& at(int column, int row) { return tiles[(std::size_t{1} * row * columns) + column]; }
    Tile at(int column, int row) const { return tiles[(std::size_t{1} * row * columns) + column]; }
    /// Whether they differ in nothing but their tiles.
    bool has_layout_of(const Cells& other) const;
};

/// The kind of tile that a convex piece is, about the centre of a cell of that size. Empty if it is none of them.
Tile tile_like(const Piece& piece, Vec2 size);

/// The same ground, for where a grid cannot go.
std::vector<Piece> pieces_of(const Cells& cells);

} // namespace motes::godot
