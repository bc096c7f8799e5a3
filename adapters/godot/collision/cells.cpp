#include "godot/collision/cells.hpp"

#include <array>

namespace motes::godot {
namespace {

constexpr std::array polygon_tiles = {Tile::solid,          Tile::slope_up,      Tile::slope_down,
                                      Tile::slope_up_low,   Tile::slope_up_high, Tile::slope_down_high,
                                      Tile::slope_down_low, Tile::ceiling_up,    Tile::ceiling_down};

// About its centre.
Points corners_of(Tile tile, Vec2 size) {
    const auto [x, y] = size * 0.5F;
    switch (tile) {
    case Tile::empty: break;
    case Tile::solid: return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    case Tile::platform: return {{-x, -y}, {x, -y}};
    case Tile::slope_up: return {{x, -y}, {x, y}, {-x, y}};
    case Tile::slope_down: return {{-x, -y}, {x, y}, {-x, y}};
    case Tile::slope_up_low: return {{x, 0}, {x, y}, {-x, y}};
    case Tile::slope_up_high: return {{-x, 0}, {x, -y}, {x, y}, {-x, y}};
    case Tile::slope_down_high: return {{-x, -y}, {x, 0}, {x, y}, {-x, y}};
    case Tile::slope_down_low: return {{-x, 0}, {x, y}, {-x, y}};
    case Tile::ceiling_up: return {{-x, -y}, {x, -y}, {-x, y}};
    case Tile::ceiling_down: return {{-x, -y}, {x, -y}, {x, y}};
    }
    return {};
}

} // namespace

bool Cells::has_layout_of(const Cells& other) const {
    return columns == other.columns && rows == other.rows && origin == other.origin && tile_size == other.tile_size &&
           category == other.category;
}

Tile tile_like(const Piece& piece, Vec2 size) {
    if (piece.kind == Piece::Kind::ledge) {
        return hull_of(piece.points) == corners_of(Tile::platform, size) ? Tile::platform : Tile::empty;
    }
    for (const Tile tile : polygon_tiles) {
        if (piece.kind == Piece::Kind::polygon && std::ranges::is_permutation(piece.points, corners_of(tile, size))) {
            return tile;
        }
    }
    return Tile::empty;
}

std::vector<Piece> pieces_of(const Cells& cells) {
    std::vector<Piece> pieces;
    for (int row = 0; row < cells.rows; ++row) {
        for (int first = 0, end = 1; first < cells.columns; first = end++) {
            const Tile tile = cells.at(first, row);
            const bool makes_runs = tile == Tile::solid || tile == Tile::platform;
            while (makes_runs && end < cells.columns && cells.at(end, row) == tile) {
                ++end;
            }
            const auto [width, height] = cells.tile_size;
            const Rect run = {cells.origin + Vec2{static_cast<float>(first) * width, static_cast<float>(row) * height},
                              {static_cast<float>(end - first) * width, height}};
            if (tile == Tile::solid) {
                pieces.push_back({Piece::Kind::box, run.center(), run.size, 0, {}, cells.category});
            } else if (tile != Tile::empty) {
                const Piece::Kind kind = tile == Tile::platform ? Piece::Kind::ledge : Piece::Kind::polygon;
                pieces.push_back({kind, run.center(), {}, 0, corners_of(tile, run.size), cells.category});
            }
        }
    }
    return pieces;
}

} // namespace motes::godot
