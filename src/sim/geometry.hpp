// The game's colliders in pixels, and what a particle needs to know of one. A particle is a circle to planes, circles
// and segments, and a square to boxes and tiles. The maths is in doubles, so only the stored result is rounded.
#pragma once

#include "base/exact.hpp"
#include "motes/world.hpp"

#include <cmath>
#include <optional>

namespace motes::detail {

struct Point {
    double x = 0;
    double y = 0;

    Point() = default;
    Point(double at_x, double at_y) : x(at_x), y(at_y) {}
    Point(Vec2 vector) : x(vector.x), y(vector.y) {}

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    double dot(Point other) const { return x * other.x + y * other.y; }
    double length() const { return std::sqrt(dot(*this)); }
    /// Turned by 90 degrees, clockwise on screen.
    Point across() const { return {0 - y, x}; }
};

inline Vec2 rounded(Point point) {
    return {to_float(point.x), to_float(point.y)};
}

struct Extent {
    Point min;
    Point max;

    static Extent around(Point a, Point b, double margin) {
        return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
                {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
    }
    bool meets(const Extent& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

/// The box around two of one kind: Extents, or Bounds.
template <class Area>
Area joined(const Area& a, const Area& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

struct Obstacle {
    enum class Kind : std::uint8_t { plane, box, capsule, grid };

    Kind kind = Kind::plane;
    Point place = {}; ///< A point of a plane, the centre of a box or capsule, or a grid's origin.
    Point axis = {}; ///< Of length 1: a box's or capsule's x, which for a plane lies along it with the open side above.
    Point size = {}; ///< Half a box; half a capsule's length, and its radius; or a tile, negative along a flipped axis.
    TileGrid grid = {};
    Extent extent = {};

    Collider handle = {};
    std::uint16_t category = 0;
    std::uint64_t tag = 0;
};

struct Hit {
    double share = 0; ///< Of the way.
    Point normal;
    std::uint32_t cell = 0; ///< row * columns + column
};

/// Where a particle that starts outside the obstacle first touches it, on its way from `from` by `way`.
std::optional<Hit> cast(const Obstacle& obstacle, Point from, Point way, double radius);

/// Platforms have no inside, so they count only if asked for.
bool overlaps(const Obstacle& obstacle, Point at, double radius, bool with_platforms = false);

/// The nearest place where a particle of this radius would just touch the obstacle from outside. Nothing in a grid if
/// that is further than the next tile.
std::optional<Point> way_out(const Obstacle& obstacle, Point at, double radius);

} // namespace motes::detail
