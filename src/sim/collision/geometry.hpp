// The solids that colliders are made of, and what a particle needs to know of one. A particle is a square to boxes and
// tiles, and a circle to the rest. The maths is in doubles, so only the stored result is rounded.
#pragma once

#include "sim/collision/shape_data.hpp"

#include <cmath>
#include <optional>

namespace motes::detail {

/// In the world's pixels. A chain has one for each edge, and any other collider has just one.
struct Solid {
    enum class Kind : std::uint8_t { plane, box, capsule, polygon, grid };

    Kind kind = Kind::plane;
    bool is_one_sided = false; ///< A capsule that is there only for what is above it, in its own axes.
    Point place = {};          ///< A point of a plane, the centre of a box or capsule, or an origin.
    Point axis = {1, 0};       ///< Its own x, of length 1. For a plane that lies along it, with the open side above.
    /// Half a box; half a capsule's length, and its radius; 0, and a polygon's radius; or a tile, negative along a
    /// flipped axis.
    Point size = {};
};

/// With all that it takes to know its shape.
struct Shape {
    const Solid& solid;
    const ShapeData* data = nullptr; ///< For a polygon or a grid.
};

/// A default one is a miss. These are many, and are far slower to pass about in a std::optional.
struct Hit {
    double share = HUGE_VAL; ///< Of the way.
    Point normal = {};
    std::uint32_t cell = 0; ///< row * columns + column

    explicit operator bool() const { return share < HUGE_VAL; }
};

Extent extent_of(const Shape& shape);

/// Where a particle that starts outside the shape first touches it, on its way from `from` by `way`.
Hit cast(const Shape& shape, Point from, Point way, double radius);

/// Platforms have no inside, so they count only if asked for.
bool overlaps(const Shape& shape, Point at, double radius, bool with_platforms = false);

/// The nearest place where a particle of this radius would just touch the shape from outside. Nothing in a grid if
/// that is further than the next tile.
std::optional<Point> way_out(const Shape& shape, Point at, double radius);

} // namespace motes::detail
