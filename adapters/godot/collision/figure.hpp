// The colliders that stand for one node in a World.
#pragma once

#include "godot/collision/outline.hpp"

#include <motes/world.hpp>

#include <map>

namespace motes::godot {

class Figure {
public:
    /// It takes effect at the next `place`. The pieces and tiles that are as before keep their colliders, so particles
    /// sleep on there. The others appear and vanish in place.
    void reshape(Outline outline, std::uint64_t tag);
    /// Its colliders sweep to there, unless it jumps or is mirrored. The transform must be sound.
    void place(World& world, const Transform& transform, bool jumps);
    /// Takes its colliders out, until it is next placed.
    void remove(World& world);

private:
    struct Part {
        StretchedPiece piece;
        Collider collider = {};
    };

    void match_pieces(World& world);
    void match_tiles(World& world);
    ColliderDef grid_at(const Transform& transform, bool has_tiles) const;
    void put(World& world, Collider& collider, ColliderDef def, bool jumps) const;

    Outline outline_;
    std::uint64_t tag_ = 0;
    bool is_stale_ = true;               // Its colliders are not its outline's.
    std::optional<Transform> transform_; // While it is in the World.
    Transform stretch_;                  // That, without its rotation and origin.
    bool is_upright_ = true;             // Its cells are a grid, and not pieces.
    std::map<Piece, Part> parts_;
    Collider grid_;
    Cells in_grid_;
};

} // namespace motes::godot
