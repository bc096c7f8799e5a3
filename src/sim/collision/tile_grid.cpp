#include "sim/collision/tile_grid.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace motes::detail {
namespace {

// A larger particle counts as this large, so that none reads more than a few hundred cells to see where it stands.
constexpr double largest_radius_in_tiles = 8;

template <class Number>
Tile tile_at(const TileGrid& grid, std::ptrdiff_t column, std::ptrdiff_t row) {
    Number number = 0;
    std::memcpy(&number,
                static_cast<const std::byte*>(grid.cells) + row * grid.pitch + column * std::ptrdiff_t{sizeof number},
                sizeof number);
    if (grid.kinds.empty()) {
        return number == 0 ? Tile::empty : Tile::solid;
    }
    return number < grid.kinds.size() ? grid.kinds[number] : Tile::empty;
}

// Calls `work` with a value of the type of the grid's cells.
template <class Work>
auto with_cell_type(const TileGrid& grid, const Work& work) {
    return grid.cell_bytes == 1   ? work(std::uint8_t{})
           : grid.cell_bytes == 2 ? work(std::uint16_t{})
                                  : work(std::uint32_t{});
}

// The first of these cells that is solid, or perhaps a platform.
std::optional<std::uint32_t> find_tile(const TileGrid& grid, CellRange columns, CellRange rows, bool with_platforms) {
    for (int row = std::max(rows.first, 0); row <= std::min(rows.last, grid.rows - 1); ++row) {
        for (int column = std::max(columns.first, 0); column <= std::min(columns.last, grid.columns - 1); ++column) {
            const Tile tile =
                with_cell_type(grid, [&](auto type) { return tile_at<decltype(type)>(grid, column, row); });
            if (tile == Tile::solid || (with_platforms && tile == Tile::platform)) {
                return static_cast<std::uint32_t>(row * grid.columns + column);
            }
        }
    }
    return std::nullopt;
}

// A particle along one axis of a grid, in tiles.
struct GridTrack {
    GridTrack(double place, double radius, double origin, double tile, int cells)
        : at((place - origin) / tile), half(std::min(radius / std::abs(tile), largest_radius_in_tiles)), count(cells) {}

    // All beyond an end of the grid is one cell.
    int cell_of(double position) const { return static_cast<int>(std::clamp(position, -1.0, 1.0 * count) + 1) - 1; }
    CellRange cells(double shift = 0) const { return {cell_of(at + shift - half), cell_of(at + shift + half)}; }

    double at;
    double half;
    int count;
};

std::array<GridTrack, 2> tracks_of(const ColliderState& grid, Point at, double radius) {
    return {GridTrack(at.x, radius, grid.place.x, grid.size.x, grid.grid.columns),
            GridTrack(at.y, radius, grid.place.y, grid.size.y, grid.grid.rows)};
}

// The particle's leading edge, going from cell to cell along one axis.
class Front {
public:
    Front(const GridTrack& track, double change)
        : track_(track), change_(change), sign_(change > 0 ? 1 : -1),
          cell_(track.cell_of(track.at + sign_ * track.half)) {
        find_next();
    }

    // The share of the way at which it enters the next cell.
    double next() const { return next_; }

    CellRange advance() {
        cell_ += sign_;
        find_next();
        return {cell_, cell_};
    }

    // Counting cells at the front, rather than measuring, leaves no gap at a corner.
    CellRange cells_at(double share) const {
        const int back = track_.cell_of(track_.at + change_ * share - sign_ * track_.half);
        return sign_ > 0 ? CellRange{std::min(back, cell_), cell_} : CellRange{cell_, std::max(back, cell_)};
    }

private:
    void find_next() {
        const bool has_left = sign_ > 0 ? cell_ >= track_.count : cell_ < 0;
        const double boundary = sign_ > 0 ? cell_ + 1 : cell_;
        next_ = change_ == 0 || has_left ? HUGE_VAL : (boundary - (track_.at + sign_ * track_.half)) / change_;
    }

    GridTrack track_;
    double change_;
    int sign_;
    int cell_;
    double next_ = 0;
};

} // namespace

std::optional<Hit> cast_at_grid(const ColliderState& grid, Point from, Point way, double radius) {
    const auto [in_x, in_y] = tracks_of(grid, from, radius);
    Front x(in_x, way.x / grid.size.x);
    Front y(in_y, way.y / grid.size.y);
    while (std::min(x.next(), y.next()) <= 1) {
        const double share = std::min(x.next(), y.next());
        const bool is_across = x.next() < y.next();
        const CellRange columns = is_across ? x.advance() : x.cells_at(share);
        const CellRange rows = is_across ? y.cells_at(share) : y.advance();
        if (const std::optional<std::uint32_t> cell = find_tile(grid.grid, columns, rows, !is_across && way.y > 0)) {
            const Point normal = is_across ? Point(way.x > 0 ? -1 : 1, 0) : Point(0, way.y > 0 ? -1 : 1);
            return Hit{std::max(share, 0.0), normal, *cell};
        }
    }
    return std::nullopt;
}

bool overlaps_grid(const ColliderState& grid, Point at, double radius, bool with_platforms) {
    const auto [x, y] = tracks_of(grid, at, radius);
    return find_tile(grid.grid, x.cells(), y.cells(), with_platforms).has_value();
}

std::optional<Point> way_out_of_grid(const ColliderState& grid, Point at, double radius) {
    // Either edge goes just past the side of the cell that it is in, or that the centre is in.
    const auto shifts = [](const GridTrack& track) {
        constexpr double past = 1e-6;
        const double low = track.at - track.half;
        const double high = track.at + track.half;
        return std::array{0.0, std::floor(high) - high - past, std::floor(track.at) - high - past,
                          std::floor(low) + 1 - low + past, std::floor(track.at) + 1 - low + past};
    };
    const auto [x, y] = tracks_of(grid, at, radius);
    std::optional<Point> best;
    for (const double across : shifts(x)) {
        for (const double down : shifts(y)) {
            const Point shift = {across * grid.size.x, down * grid.size.y};
            if ((!best || shift.dot(shift) < best->dot(*best)) &&
                !find_tile(grid.grid, x.cells(across), y.cells(down), false)) {
                best = shift;
            }
        }
    }
    return best ? std::optional(at + *best) : std::nullopt;
}

bool is_near_tiles(const TileGrid& grid, CellRange columns, CellRange rows) {
    constexpr int most_cells = 36;
    return (columns.last - columns.first + 1) * (rows.last - rows.first + 1) > most_cells ||
           find_tile(grid, columns, rows, true);
}

void copy_tiles(const TileGrid& grid, CellRange columns, CellRange rows, std::uint8_t* to) {
    with_cell_type(grid, [&](auto type) {
        const TileGrid own = grid; // A copy that no store can alias.
        std::uint8_t* next = to;
        for (int row = rows.first; row <= rows.last; ++row) {
            for (int column = columns.first, last = columns.last; column <= last; ++column) {
                *next++ = static_cast<std::uint8_t>(tile_at<decltype(type)>(own, column, row));
            }
        }
    });
    const int width = columns.last - columns.first + 1;
    for (int i = 0; i < width * (rows.last - rows.first); ++i) {
        to[i] = static_cast<std::uint8_t>(to[i] | to[i + width] << 4U);
    }
}

} // namespace motes::detail
