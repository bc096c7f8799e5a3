// The edges of colliders, for the player to show.
#pragma once

#include <motes/colliders.hpp>

#include <vector>

namespace motes::cli {

/// The corners of a closed line round a box, a circle or a segment. Other shapes have none.
std::vector<Vec2> outline_of(const ColliderDef& collider);

} // namespace motes::cli
