// An sf::View and a transform, as a View of motes's and whatever is left over.
#pragma once

#include <motes/draw_list.hpp>
#include <motes/result.hpp>
#include <motes/world.hpp>

#include <SFML/Graphics.hpp>

namespace motes::detail::sfml {

/// A Framing of the viewport, in SFML's terms.
struct Camera {
    View view = {.width = 1, .height = 1};
    Region viewport = {};           ///< In the target's pixels. Empty if nothing can be seen.
    sf::Transform to_viewport = {}; ///< From the view's pixels to the viewport's.
};

Result<Camera> camera_of(const sf::RenderTarget& target, const sf::Transform& transform, const Axes& axes);

} // namespace motes::detail::sfml
