// The game's solid things, which the particles of an emitter with `collision` can hit. All are in the game's axes.
#pragma once

#include "motes/types.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>

namespace motes {

/// An endless line, behind which all is solid.
struct Plane {
    Vec2 point = {};
    Vec2 normal = {}; ///< Points to the open side. Any length but 0.
};

/// A solid rectangle, turned about its centre. `size` is its full width and height.
struct Box {
    Vec2 center = {};
    Vec2 size = {};
    float rotation = 0;
};

/// A solid disc.
struct Circle {
    Vec2 center = {};
    float radius = 0;
    float rotation = 0; ///< A wheel that turns takes particles round with it.
};

/// A wall that stops particles from both sides, however thin it is. With a radius it is a capsule.
struct Segment {
    Vec2 from = {};
    Vec2 to = {};
    float radius = 0;
};

/// A solid convex polygon. Its points go round it either way, and are copied. They are measured from `position`, and
/// turned about it, so a body that moves keeps the same points.
struct Polygon {
    std::span<const Vec2> points = {}; ///< From 3 to 256.
    Vec2 position = {};
    float rotation = 0;
    float radius = 0; ///< Grows it by this much all round, with round corners.
};

/// A line of walls, such as a hill or a cup. Its points are copied, and placed as a Polygon's are.
struct Chain {
    std::span<const Vec2> points = {}; ///< From 2 to a million.
    Vec2 position = {};
    float rotation = 0;
    float radius = 0;    ///< Half its thickness.
    bool closed = false; ///< The last point leads back to the first.
    /// A wall that runs along (x, y) then stops only what comes from the side of (y, -x), as in Box2D. With y down,
    /// that is the top of a line from left to right, and the outside of a clockwise loop.
    bool one_sided = false;
};

/// What a cell of a TileGrid is. Slopes are named as they are seen on the screen, from left to right.
enum class Tile : std::uint8_t {
    empty,
    solid,
    platform,        ///< Stops only what comes down on its top.
    slope_up,        ///< Ground that rises from the bottom left corner to the top right.
    slope_down,      ///< Ground that falls from the top left corner to the bottom right.
    slope_up_low,    ///< These two rise by one tile between them,
    slope_up_high,   ///< in this order,
    slope_down_high, ///< and these two fall.
    slope_down_low,
    ceiling_up,   ///< Solid above the line from the bottom left corner to the top right.
    ceiling_down, ///< Solid above the line from the top left corner to the bottom right.
};

/// A tile map. Unless `copy` is set, it stays the game's: `step`, `advance`, `play` and `replace` read it in place, so
/// the game can change a tile at any other time. Both arrays must then outlive the collider, and any Snapshot that
/// holds it.
struct TileGrid {
    const void* cells = nullptr; ///< Unsigned numbers, row after row.
    int cell_bytes = 1;          ///< 1, 2 or 4.
    int columns = 0;             ///< From 1 to 32768, as are the rows. All is empty beyond them.
    int rows = 0;
    std::ptrdiff_t pitch = 0; ///< Bytes from one row to the next, if they are not packed. May be negative.
    Vec2 origin = {};         ///< The corner of the first cell. Columns count along x from here, and rows along y.
    Vec2 tile_size = {};      ///< From 1/16 of a pixel.
    /// What each number stands for; those past the end are empty. Without this, 0 is empty and all others are solid.
    std::span<const Tile> kinds = {};
    /// The World keeps tiles of its own, which World::set_tile changes and a Snapshot holds. That takes a byte for
    /// each, and is faster to collide with. `cells` may then be null: the collider keeps the tiles that it has, if it
    /// has as many columns and rows of its own, and is otherwise empty.
    bool copy = false;
};

/// A shape alone makes one: `world.add_collider({Circle{center, 8}})`.
struct ColliderDef {
    std::variant<Plane, Box, Circle, Segment, TileGrid, Polygon, Chain> shape = {};
    std::uint16_t category = 1; ///< Bits. An emitter hits it if its `collision.mask` has one of them.
    std::uint64_t tag = 0;      ///< The game's own. It comes back in each Event.
};

/// Names one collider in the World that made it. It names nothing in any other World, or once the collider has been
/// removed, and nor does a default Collider.
struct Collider {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Collider&) const = default;
};

} // namespace motes
