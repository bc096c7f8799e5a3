#include "sim/collision/tile_grid.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace motes::detail {
namespace {

// A larger particle counts as this large, so that none reads more than a few hundred cells to see where it stands.
constexpr double largest_radius_in_tiles = 8;

template <class Number>
Tile read_tile(const TileGrid& grid, std::ptrdiff_t column, std::ptrdiff_t row) {
    Number number = 0;
    std::memcpy(&number,
                static_cast<const std::byte*>(grid.cells) + row * grid.pitch + column * std::ptrdiff_t{sizeof number},
                sizeof number);
    if (grid.kinds.empty()) {
        return number == 0 ? Tile::empty : Tile::solid;
    }
    // The game can write anything to its own table, at any time.
    return number < grid.kinds.size() && grid.kinds[number] <= Tile::ceiling_down ? grid.kinds[number] : Tile::empty;
}

// Calls `work` with a value of the type of the grid's cells.
template <class Work>
auto with_cell_type(const TileGrid& grid, const Work& work) {
    return grid.cell_bytes == 1   ? work(std::uint8_t{})
           : grid.cell_bytes == 2 ? work(std::uint16_t{})
                                  : work(std::uint32_t{});
}

// Calls `test(tile, column, row)` for each of these cells that is not empty, until that returns true.
template <class Test>
bool any_tile(const TileGrid& grid, CellRange columns, CellRange rows, const Test& test) {
    for (int row = std::max(rows.first, 0); row <= std::min(rows.last, grid.rows - 1); ++row) {
        for (int column = std::max(columns.first, 0); column <= std::min(columns.last, grid.columns - 1); ++column) {
            const Tile tile =
                with_cell_type(grid, [&](auto type) { return read_tile<decltype(type)>(grid, column, row); });
            if (tile != Tile::empty && test(tile, column, row)) {
                return true;
            }
        }
    }
    return false;
}

// A sloping tile, grown by a square particle: all that is behind each of five lines.
class GrownSlope {
public:
    GrownSlope(const Solid& grid, Tile tile, int column, int row, double radius) {
        const Slope& slope = slopes[static_cast<std::size_t>(tile)];
        const Point size = {grid.size.x, std::abs(grid.size.y)};
        const Point corner = grid.place + Point(column * grid.size.x, (grid.size.y < 0 ? row + 1 : row) * grid.size.y);
        const Point half = {std::min(radius, largest_radius_in_tiles * size.x),
                            std::min(radius, largest_radius_in_tiles * size.y)};
        const Point square = Point((slope.right - slope.left) * size.y, -size.x) * slope.side;
        const auto through = [&](Point normal, Point from_corner) {
            return Line{normal,
                        normal.dot(corner + from_corner) + std::abs(normal.x) * half.x + std::abs(normal.y) * half.y};
        };
        const double top = slope.side > 0 ? std::min(slope.left, slope.right) : 0;
        lines_ = {through(square * (1 / square.length()), {0, slope.left * size.y}),
                  through({0, -1}, {0, top * size.y}), through({0, 1}, size), through({-1, 0}, {}),
                  through({1, 0}, size)};
    }

    bool holds(Point at) const {
        return std::all_of(lines_.begin(), lines_.end(), [&](const Line& line) { return line.gap(at) < 0; });
    }

    // The ways to just past the slope, and past its highest point.
    std::array<Point, 2> ways_out(Point at) const {
        const auto past = [&](const Line& line) { return line.normal * (1e-6 - line.gap(at)); };
        return {past(lines_[0]), past(lines_[1])};
    }

    Hit cast(Point from, Point way) const {
        Hit entry = {-HUGE_VAL, {}};
        double exit = 1;
        for (const Line& line : lines_) {
            const double gap = line.gap(from);
            const double approach = -way.dot(line.normal);
            if (approach > 0) {
                entry = gap / approach > entry.share ? Hit{gap / approach, line.normal} : entry;
            } else if (gap >= 0) {
                return Hit();
            } else if (approach < 0) {
                exit = std::min(exit, gap / approach);
            }
        }
        return entry.share >= 0 && entry.share <= exit ? entry : Hit();
    }

private:
    struct Line {
        Point normal;
        double offset = 0;

        double gap(Point at) const { return at.dot(normal) - offset; }
    };

    std::array<Line, 5> lines_;
};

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

std::array<GridTrack, 2> tracks_of(const Shape& grid, Point at, double radius) {
    return {GridTrack(at.x, radius, grid.solid.place.x, grid.solid.size.x, grid.data->grid().columns),
            GridTrack(at.y, radius, grid.solid.place.y, grid.solid.size.y, grid.data->grid().rows)};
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

Hit cast_at_grid(const Shape& grid, Point from, Point way, double radius) {
    const TileGrid& cells = grid.data->grid();
    Hit first;
    // `side` is the hit on a whole tile, if there can be one. A slope can be met at any time after its cell is entered.
    const auto enter = [&](CellRange columns, CellRange rows, const Hit& side) {
        any_tile(cells, columns, rows, [&](Tile tile, int column, int row) {
            const bool stops = side && (tile == Tile::solid || side.normal.y < 0);
            const Hit hit = is_slope(tile) ? GrownSlope(grid.solid, tile, column, row, radius).cast(from, way)
                            : stops        ? side
                                           : Hit();
            if (hit.share < first.share) {
                first = Hit{hit.share, hit.normal, static_cast<std::uint32_t>(row * cells.columns + column)};
            }
            return false;
        });
    };
    const auto [in_x, in_y] = tracks_of(grid, from, radius);
    Front x(in_x, way.x / grid.solid.size.x);
    Front y(in_y, way.y / grid.solid.size.y);
    enter(in_x.cells(), in_y.cells(), Hit());
    while (first ? std::min(x.next(), y.next()) < first.share : std::min(x.next(), y.next()) <= 1) {
        const double share = std::min(x.next(), y.next());
        const bool is_across = x.next() < y.next();
        const CellRange columns = is_across ? x.advance() : x.cells_at(share);
        const CellRange rows = is_across ? y.cells_at(share) : y.advance();
        const Point normal = is_across ? Point(way.x > 0 ? -1 : 1, 0) : Point(0, way.y > 0 ? -1 : 1);
        enter(columns, rows, Hit{std::max(share, 0.0), normal});
    }
    return first;
}

bool overlaps_grid(const Shape& grid, Point at, double radius, bool with_platforms) {
    const auto [x, y] = tracks_of(grid, at, radius);
    return any_tile(grid.data->grid(), x.cells(), y.cells(), [&](Tile tile, int column, int row) {
        return is_slope(tile) ? GrownSlope(grid.solid, tile, column, row, radius).holds(at)
                              : tile == Tile::solid || with_platforms;
    });
}

std::optional<Point> way_out_of_grid(const Shape& grid, Point at, double radius) {
    // Either edge goes just past the side of the cell that it is in, or that the centre is in.
    const auto shifts = [](const GridTrack& track) {
        constexpr double past = 1e-6;
        const double low = track.at - track.half;
        const double high = track.at + track.half;
        return std::array{0.0, std::floor(high) - high - past, std::floor(track.at) - high - past,
                          std::floor(low) + 1 - low + past, std::floor(track.at) + 1 - low + past};
    };
    std::optional<Point> best;
    const auto consider = [&](Point shift) {
        if ((!best || shift.dot(shift) < best->dot(*best)) && !overlaps_grid(grid, at + shift, radius, false)) {
            best = shift;
        }
    };
    const auto [x, y] = tracks_of(grid, at, radius);
    for (const double across : shifts(x)) {
        for (const double down : shifts(y)) {
            consider({across * grid.solid.size.x, down * grid.solid.size.y});
        }
    }
    const auto with_neighbours = [](CellRange cells) { return CellRange{cells.first - 1, cells.last + 1}; };
    any_tile(grid.data->grid(), with_neighbours(x.cells()), with_neighbours(y.cells()),
             [&](Tile tile, int column, int row) {
                 if (is_slope(tile)) {
                     for (const Point shift : GrownSlope(grid.solid, tile, column, row, radius).ways_out(at)) {
                         consider(shift);
                     }
                 }
                 return false;
             });
    return best ? std::optional(at + *best) : std::nullopt;
}

std::array<CellRange, 2> cells_under(const Shape& grid, const Extent& area) {
    const auto [left, top] = tracks_of(grid, area.min, 0);
    const auto [right, bottom] = tracks_of(grid, area.max, 0);
    const int first_row = top.cells().first;
    const int last_row = bottom.cells().first;
    return {
        {{left.cells().first, right.cells().first}, {std::min(first_row, last_row), std::max(first_row, last_row)}}};
}

Tile tile_at(const TileGrid& grid, int column, int row) {
    const bool is_inside = column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;
    return is_inside ? with_cell_type(grid, [&](auto type) { return read_tile<decltype(type)>(grid, column, row); })
                     : Tile::empty;
}

std::uint32_t corner_tiles(const TileGrid& grid, CellRange columns, CellRange rows) {
    const auto at = [&](int column, int row) { return static_cast<std::uint32_t>(tile_at(grid, column, row)); };
    const auto pair_at = [&](int column) {
        return at(column, rows.first) | (rows.count() > 1 ? at(column, rows.last) << 4U : 0);
    };
    return pair_at(columns.first) | (columns.count() > 1 ? pair_at(columns.last) << 8U : 0);
}

bool is_near_tiles(const TileGrid& grid, CellRange columns, CellRange rows) {
    constexpr std::int64_t most_cells = 36;
    return std::int64_t{columns.count()} * rows.count() > most_cells ||
           any_tile(grid, columns, rows, [](Tile /*tile*/, int /*column*/, int /*row*/) { return true; });
}

void fill_window(const TileGrid& grid, CellRange columns, CellRange rows, std::uint8_t* to) {
    const std::ptrdiff_t pitch = window_pitch(columns);
    std::fill_n(to, window_bytes(columns, rows), std::uint8_t{0});
    with_cell_type(grid, [&](auto type) {
        const TileGrid own = grid; // A copy that no store can alias.
        for (int row = rows.first; row <= rows.last; ++row) {
            std::uint8_t* next = to + (row - rows.first + 1) * pitch + 1;
            for (int column = columns.first, last = columns.last; column <= last; ++column) {
                *next++ = static_cast<std::uint8_t>(read_tile<decltype(type)>(own, column, row));
            }
        }
    });
    for (std::ptrdiff_t i = 0; i < pitch * rows.count(); ++i) {
        to[i] = static_cast<std::uint8_t>(to[i] | to[i + pitch] << 4U);
    }
}

} // namespace motes::detail
