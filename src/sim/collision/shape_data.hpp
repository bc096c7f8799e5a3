// What a polygon, a chain or a grid has besides its place and size.
#pragma once

#include "base/memory.hpp"
#include "base/point.hpp"
#include "motes/colliders.hpp"

#include <array>

namespace motes::detail {

/// In its collider's own axes. Its outside is above it, when its axis points right.
struct Edge {
    Point center;
    Point axis; ///< Of length 1.
    double half_length = 0;

    bool operator==(const Edge&) const = default;
};

inline constexpr std::size_t tile_kinds = static_cast<std::size_t>(Tile::ceiling_down) + 1;

/// A call that returns false ran out of memory.
class ShapeData {
public:
    explicit ShapeData(const Allocator& allocator) : edges(allocator), tiles_(allocator) {}

    Array<Edge> edges;

    /// Makes it as it was when new, but keeps the room for edges.
    void clear();
    /// Gives the edges, as they now are, their part in `hash`.
    void finish_edges();
    /// The grid's pitch must not be 0. Its tiles are copied if it says so.
    [[nodiscard]] bool set_grid(const TileGrid& grid);
    /// Only for tiles of its own.
    void set_tile(int column, int row, Tile tile);
    /// It costs nothing if neither has changed since it last did this.
    [[nodiscard]] bool copy_from(const ShapeData& other);

    /// Only its cells, their layout and their kinds mean anything. They may be the game's, or its own.
    const TileGrid& grid() const { return grid_; }
    bool owns_tiles() const { return !tiles_.empty(); }
    /// Its own tiles as a TileWindow has them, from column -1 and row -1, in rows as long as the grid's pitch.
    const std::uint8_t* own_tiles() const { return tiles_.data(); }

    /// Whether it has the same edges, or as many columns and rows.
    bool has_form_of(const ShapeData& other) const;
    /// For two grids of one form.
    bool has_tiles_of(const ShapeData& other) const;
    /// It leaves out tiles that are the game's.
    std::uint64_t hash() const { return hash_; }

private:
    void point_at_own_tiles();

    TileGrid grid_ = {};
    Array<std::uint8_t> tiles_;
    std::uint64_t hash_ = 0;    // For tiles it is a sum, so that one can be changed by itself.
    std::uint64_t edition_ = 0; // No two that differ have the same.
};

} // namespace motes::detail
