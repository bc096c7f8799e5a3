// The shapes that a node's solid parts are made of, and the collider that each becomes.
#pragma once

#include "godot/collision/polygons.hpp"

#include <motes/colliders.hpp>

namespace motes::godot {

/// It is in its node's coordinates.
struct Piece {
    enum class Kind : std::uint8_t {
        capsule, ///< From `a` to `b`. It may have no length, or no radius.
        box,     ///< Its centre is `a`, and its size `b`.
        plane,   ///< Through `a`, with the normal `b`.
        // These have `points`, which are measured from `a`.
        polygon,
        chain,
        ledge, ///< A chain from left to right, which stops only what comes from above.
    };

    Kind kind = Kind::capsule;
    Vec2 a = {};
    Vec2 b = {};
    float radius = 0;
    Points points = {};
    std::uint16_t category = 1;

    /// The corners of a box or of an upright capsule, from `a`; or else its points.
    Points corners() const;

    bool operator==(const Piece&) const = default;
    /// In no useful order.
    bool operator<(const Piece& other) const;
};

/// Splits each polygon into convex ones, or else makes a chain of its edges. Leaves out what is endlessly far.
std::vector<Piece> convex_pieces_of(std::vector<Piece> pieces);

/// A convex piece that has been scaled, skewed and mirrored. It has the same points wherever it is then put, as a World
/// needs in order to sweep it.
class StretchedPiece {
public:
    StretchedPiece(const Piece& piece, const Transform& stretch);

    /// The transform is that stretch, turned and moved. The result points into this.
    ColliderDef at(const Transform& transform) const;

private:
    Piece piece_; // Its size, radius and points are stretched.
};

} // namespace motes::godot
