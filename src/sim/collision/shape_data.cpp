#include "sim/collision/shape_data.hpp"

#include "base/hash.hpp"
#include "base/unique.hpp"
#include "sim/collision/tile_grid.hpp"

#include <tuple>

namespace motes::detail {
namespace {

// With these as its kinds, a grid of its own is read as the game's are.
constexpr auto low_halves = [] {
    std::array<Tile, 256> tiles = {};
    for (unsigned byte = 0; byte < tiles.size(); ++byte) {
        tiles[byte] = static_cast<Tile>(byte % 16);
    }
    return tiles;
}();

std::uint64_t hash_of_tile(int column, int row, Tile tile) {
    const auto cell = static_cast<std::uint64_t>(row) * limits::grid_side + static_cast<std::uint64_t>(column);
    return tile == Tile::empty ? 0 : Hasher().add(cell * tile_kinds + static_cast<std::uint64_t>(tile)).value();
}

} // namespace

void ShapeData::clear() {
    edges.clear();
    tiles_ = Array<std::uint8_t>(tiles_.allocator());
    grid_ = {};
    hash_ = edition_ = 0;
}

void ShapeData::finish_edges() {
    Hasher hasher;
    for (const Edge& edge : edges) {
        hasher.add(edge.center.x, edge.center.y, edge.axis.x, edge.axis.y, edge.half_length);
    }
    hash_ = hasher.value();
    edition_ = unique_number();
}

bool ShapeData::set_grid(const TileGrid& grid) {
    grid_ = grid;
    edition_ = unique_number();
    if (!grid.copy) {
        return true;
    }
    const std::size_t bytes = window_bytes({0, grid.columns - 1}, {0, grid.rows - 1});
    if (!tiles_.reserve_exactly(bytes) || !tiles_.resize(bytes)) {
        return false;
    }
    if (grid.cells == nullptr) {
        std::fill(tiles_.begin(), tiles_.end(), std::uint8_t{0});
    } else {
        fill_window(grid, {0, grid.columns - 1}, {0, grid.rows - 1}, tiles_.data());
    }
    point_at_own_tiles();
    for (int row = 0; row < grid.rows && grid.cells != nullptr; ++row) {
        const std::uint8_t* const cells = static_cast<const std::uint8_t*>(grid_.cells) + row * grid_.pitch;
        for (int column = 0; column < grid.columns; ++column) {
            hash_ += hash_of_tile(column, row, low_halves[cells[column]]);
        }
    }
    return true;
}

void ShapeData::set_tile(int column, int row, Tile tile) {
    assert(owns_tiles() && column >= 0 && column < grid_.columns && row >= 0 && row < grid_.rows);
    std::uint8_t& before = tiles_[static_cast<std::size_t>(row * grid_.pitch + column + 1)];
    std::uint8_t& cell = (&before)[grid_.pitch];
    hash_ += hash_of_tile(column, row, tile) - hash_of_tile(column, row, low_halves[cell]);
    cell = static_cast<std::uint8_t>((cell & 0xF0U) | static_cast<unsigned>(tile));
    before = static_cast<std::uint8_t>((before & 0x0FU) | static_cast<unsigned>(tile) << 4U);
    edition_ = unique_number();
}

bool ShapeData::copy_from(const ShapeData& other) {
    if (edition_ == other.edition_) {
        return true;
    }
    edition_ = unique_number();
    if (!edges.copy_from(other.edges) || !tiles_.reserve_exactly(other.tiles_.size()) ||
        !tiles_.copy_from(other.tiles_)) {
        return false;
    }
    grid_ = other.grid_;
    hash_ = other.hash_;
    edition_ = other.edition_;
    if (owns_tiles()) {
        point_at_own_tiles();
    }
    return true;
}

bool ShapeData::has_form_of(const ShapeData& other) const {
    return grid_.columns == other.grid_.columns && grid_.rows == other.grid_.rows &&
           std::equal(edges.begin(), edges.end(), other.edges.begin(), other.edges.end());
}

bool ShapeData::has_tiles_of(const ShapeData& other) const {
    if (owns_tiles() || other.owns_tiles()) {
        return std::equal(tiles_.begin(), tiles_.end(), other.tiles_.begin(), other.tiles_.end());
    }
    const auto layout_of = [](const TileGrid& it) {
        return std::tuple(it.cells, it.cell_bytes, it.pitch, it.kinds.data(), it.kinds.size());
    };
    return layout_of(grid_) == layout_of(other.grid_);
}

void ShapeData::point_at_own_tiles() {
    grid_.pitch = window_pitch({0, grid_.columns - 1});
    grid_.cells = tiles_.data() + grid_.pitch + 1;
    grid_.cell_bytes = 1;
    grid_.kinds = low_halves;
}

} // namespace motes::detail
