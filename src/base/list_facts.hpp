// How a DrawList was made.
#pragma once

#include "base/point.hpp"
#include "motes/draw_list.hpp"

namespace motes::detail {

struct ListFacts {
    std::uint64_t serial = 0;             ///< New each time that it is drawn into or cleared.
    std::weak_ptr<const void> world = {}; ///< Tells worlds apart, and expires with its own.
    Selection selection = {};
    Vec2 units = {1, 1}; ///< The pixels in a unit of the world's Axes. The y is negative if they have y up.
    Point shifted = {};  ///< How far the world's origin has been.
    float rotation = 0;  ///< The view's, in degrees clockwise.
    Vec2 pivot = {};     ///< What the marks were turned about, in their coordinates.
    Vec2 sees = {};      ///< How far the view reaches to each side of the camera, along the world's axes.
    bool blurs = true;
    bool has_passes = false; ///< Any of its batches does.
};

} // namespace motes::detail
