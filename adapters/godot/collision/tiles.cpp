#include "godot/collision/tiles.hpp"

#include <cstring>
#include <map>

namespace motes::godot {
namespace {

// As a scene stores it, after two bytes for the version of that format.
struct StoredCell {
    std::int16_t x, y;
    std::array<std::uint16_t, 4> tile; // Its source, its place in the atlas, and its alternative.
};

constexpr std::int64_t most_cells = 1 << 24;
constexpr int longest_row = 32768;
// A grid's sides are at multiples of this, so that few changes of a tile move them.
constexpr int block = 16;

// One kind of tile, about its centre.
struct TileOutline {
    Tile tile = Tile::empty; // If it is one that a grid can hold.
    std::vector<Piece> pieces = {};
};

Vec2 flipped(Vec2 point, unsigned alternative) {
    constexpr unsigned flip_h = 1U << 12U;
    constexpr unsigned flip_v = 1U << 13U;
    constexpr unsigned transpose = 1U << 14U;
    point = (alternative & transpose) != 0 ? Vec2{point.y, point.x} : point;
    return {(alternative & flip_h) != 0 ? -point.x : point.x, (alternative & flip_v) != 0 ? -point.y : point.y};
}

TileOutline outline_of_tile(Object layer, const StoredCell& cell, Vec2 size) {
    const Variant data = layer.call("get_cell_tile_data", Vec2i{cell.x, cell.y});
    const Variant tile_set = layer.call("get_tile_set");
    std::vector<Piece> pieces;
    for (int physics = 0; physics < tile_set.call("get_physics_layers_count").integer(); ++physics) {
        for (int i = 0; i < data.call("get_collision_polygons_count", physics).integer(); ++i) {
            Variant points = data.call("get_collision_polygon_points", physics, i);
            const std::span<Vec2> corners = points.cells<Vec2>();
            std::ranges::transform(corners, corners.begin(), [&](Vec2 it) { return flipped(it, cell.tile[3]); });
            const bool is_one_way = data.call("is_collision_polygon_one_way", physics, i).as<bool>();
            const std::uint16_t category = category_of(tile_set.call("get_physics_layer_collision_layer", physics));
            add_piece({.kind = Piece::Kind::polygon, .points = {corners.begin(), corners.end()}, .category = category},
                      is_one_way, pieces);
        }
    }
    pieces = convex_pieces_of(std::move(pieces));
    return {pieces.size() == 1 ? tile_like(pieces[0], size) : Tile::empty, std::move(pieces)};
}

} // namespace

Outline outline_of_tiles(Object layer, std::span<const char> map_data) {
    const Variant tile_set = layer.call("get_tile_set");
    if (!tile_set.object() || map_data.size() <= 2) {
        return {};
    }
    std::vector<StoredCell> stored((map_data.size() - 2) / sizeof(StoredCell));
    std::memcpy(stored.data(), &map_data[2], stored.size() * sizeof(StoredCell));
    const auto [left, right] = std::ranges::minmax(stored, {}, &StoredCell::x);
    const auto [top, bottom] = std::ranges::minmax(stored, {}, &StoredCell::y);
    const Vec2i first = {left.x & -block, top.y & -block};
    const int columns = (right.x & -block) + block - first.x;
    const int rows = (bottom.y & -block) + block - first.y;
    const bool has_grid = tile_set.get("tile_shape").integer() == 0 && std::max(columns, rows) <= longest_row &&
                          std::int64_t{columns} * rows <= most_cells;
    const auto center_of = [&](int x, int y) { return layer.call("map_to_local", Vec2i{x, y}).as<Vec2>(); };
    const auto size = tile_set.get("tile_size").as<Vec2>();

    Outline outline;
    Cells& cells = outline.cells;
    std::map<std::array<std::uint16_t, 4>, TileOutline> known;
    for (const StoredCell& cell : stored) {
        const auto [entry, is_new] = known.try_emplace(cell.tile);
        const TileOutline& tile = is_new ? entry->second = outline_of_tile(layer, cell, size) : entry->second;
        if (has_grid && tile.tile != Tile::empty && cells.tiles.empty()) {
            cells = {std::vector<Tile>(std::size_t{1} * columns * rows), columns, rows,
                     center_of(first.x, first.y) - size * 0.5F,          size,    tile.pieces[0].category};
        }
        if (tile.tile != Tile::empty && tile.pieces[0].category == cells.category) {
            cells.at(cell.x - first.x, cell.y - first.y) = tile.tile;
        } else if (!tile.pieces.empty()) {
            const Vec2 center = center_of(cell.x, cell.y);
            for (const Piece& piece : tile.pieces) {
                outline.pieces.emplace_back(piece).a = center;
            }
        }
    }
    return outline;
}

} // namespace motes::godot
