// What is solid of a node, in its own coordinates.
#pragma once

#include "godot/binding/variant.hpp"

#include <motes/colliders.hpp>

namespace motes::godot {

struct Piece {
    enum class Kind : std::uint8_t {
        capsule, ///< From `a` to `b`. It may have no length, or no radius.
        box,     ///< Its centre is `a`, and its size `b`.
        plane,   ///< Through `a`, with the normal `b`.
    };

    Kind kind = Kind::capsule;
    Vec2 a = {};
    Vec2 b = {};
    float radius = 0;
    std::uint16_t category = 1;

    bool operator==(const Piece&) const = default;
};

/// The tiles that fill their squares.
struct Cells {
    std::vector<Tile> tiles;
    int columns = 0;
    Vec2 origin = {};
    Vec2 tile_size = {};
    std::uint16_t category = 0;

    bool operator==(const Cells&) const = default;
};

struct Outline {
    std::vector<Piece> pieces = {};
    Cells cells = {};

    bool operator==(const Outline&) const = default;
};

/// The first 16 of Godot's collision layers are the categories that an effect's `collision.mask` names.
inline std::uint16_t category_of(const Variant& collision_layer) {
    const auto bits = static_cast<std::uint16_t>(collision_layer.as<std::int64_t>());
    return bits != 0 ? bits : 1;
}

/// Adds its edges. If it is one-way, only those on top.
void add_polygon(std::span<const Vec2> corners, bool is_one_way, std::uint16_t category, std::vector<Piece>& pieces);

/// Of a CollisionShape2D or a CollisionPolygon2D.
Outline outline_of_shape(Object node);

/// They point into the outline.
std::vector<ColliderDef> colliders_of(const Outline& outline, const Transform& transform);

} // namespace motes::godot
