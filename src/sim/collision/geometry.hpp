// The game's colliders in pixels, and what a particle needs to know of one. A particle is a circle to planes, circles
// and segments, and a square to boxes and tiles. The maths is in doubles, so only the stored result is rounded.
#pragma once

#include "base/point.hpp"
#include "motes/world.hpp"

#include <cmath>
#include <optional>

namespace motes::detail {

struct ColliderState {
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

/// Where a particle that starts outside the collider first touches it, on its way from `from` by `way`.
std::optional<Hit> cast(const ColliderState& collider, Point from, Point way, double radius);

/// Platforms have no inside, so they count only if asked for.
bool overlaps(const ColliderState& collider, Point at, double radius, bool with_platforms = false);

/// The nearest place where a particle of this radius would just touch the collider from outside. Nothing in a grid if
/// that is further than the next tile.
std::optional<Point> way_out(const ColliderState& collider, Point at, double radius);

} // namespace motes::detail
