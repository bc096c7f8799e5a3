// What is solid of a node, in its own coordinates.
#pragma once

#include "godot/binding/variant.hpp"
#include "godot/collision/cells.hpp"

namespace motes::godot {

struct Outline {
    std::vector<Piece> pieces = {}; ///< They are convex.
    Cells cells = {};
};

/// The first 16 of Godot's collision layers are the categories that an effect's `collision.mask` names.
inline std::uint16_t category_of(const Variant& collision_layer) {
    const auto bits = static_cast<std::uint16_t>(collision_layer.as<std::int64_t>());
    return bits != 0 ? bits : 1;
}

/// Adds a piece. If it is one-way, that is only its top.
void add_piece(Piece piece, bool is_one_way, std::vector<Piece>& pieces);

/// Of a CollisionShape2D or a CollisionPolygon2D. They have still to be made convex.
std::vector<Piece> pieces_of_shape(Object node);

} // namespace motes::godot
