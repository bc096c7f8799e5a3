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
};

/// A wall that stops particles from both sides, however thin it is. With a radius it is a capsule.
struct Segment {
    Vec2 from = {};
    Vec2 to = {};
    float radius = 0;
};

/// What a cell of a TileGrid is.
enum class Tile : std::uint8_t {
    empty,
    solid,
    platform, ///< Stops only what comes down on its top.
};

/// The game's own tile map. It is not copied: `step`, `advance`, `play` and `replace` read it in place, so the game can
/// change a tile at any other time. Both arrays must outlive the collider, and any Snapshot that holds it.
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
};

/// A shape alone makes one: `world.add_collider({Circle{center, 8}})`.
struct ColliderDef {
    std::variant<Plane, Box, Circle, Segment, TileGrid> shape = {};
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
