// Finishing each ribbon, once its points have been measured along with its neighbours'. That leaves only its ends, and
// any steps that have no direction, to be put right one at a time.
#pragma once

#include "draw/rungs.hpp"

namespace motes::detail {

/// Whether none of it is too far for a mark.
bool is_near(const RibbonPoints& points, RibbonSpan ribbon);

/// Whether any of it may be within `sees` of the camera.
bool may_be_in_view(const RibbonPoints& points, RibbonSpan ribbon, Vec2 sees);

/// Gives each point the directions that it needs. `short_steps` are the ribbon's own. Returns false if all its points
/// lie together.
bool mend_directions(const RibbonPoints& points, RibbonSpan ribbon, std::span<const std::uint32_t> short_steps,
                     bool is_closed);

} // namespace motes::detail
