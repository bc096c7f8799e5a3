// Making convex polygons, as a World wants them, of whatever points a scene has.
#pragma once

#include "godot/binding/values.hpp"

#include <span>
#include <vector>

namespace motes::godot {

using Points = std::vector<Vec2>;

/// It is positive if they go clockwise on the screen.
double area_of(std::span<const Vec2> corners);

/// The corners of the least convex polygon that holds them, clockwise. They must be finite.
Points hull_of(Points points);

/// Convex polygons that fill it, each with few enough corners for a World. None if it has no inside, or is tangled.
std::vector<Points> convex_parts_of(const Points& corners);

} // namespace motes::godot
