// Weather that collides.
//
// Any weather repeats over the whole view, but only the tile about its instance meets the colliders. So the view is cut
// into parts that are no larger than that tile, and each part has an instance of its own at its centre.
#pragma once

#include "godot/binding/values.hpp"

#include <motes/draw_list.hpp>
#include <motes/effect.hpp>

namespace motes::godot {

struct WeatherPart {
    View view;
    Vec2 place; ///< Of its instance.
};

/// Empty unless the effect has weather that collides. Along an axis that does not wrap, it stays where `node` is.
std::vector<WeatherPart> weather_parts(const Effect& effect, const Transform& node, std::span<const View> views);

} // namespace motes::godot
