// Smaller copies of a sprite's frames. A linear filter reads four texels, so on its own it would skip the rest of a
// sprite that is drawn small, and what it shows would flicker as that moves. The copies are further frames, among which
// a mark chooses, so they need nothing of a renderer.
#pragma once

#include "effect/sprites/atlas.hpp"

namespace motes::detail {

/// Along each axis, level 0 is the frame itself, and level n holds it in 2^(count + 1 - n) texels. Those have a margin
/// of one more on each side, for what the filter spreads past the frame's edge.
struct Levels {
    int count_x = 0; ///< Besides level 0.
    int count_y = 0;
    /// What each level adds to a frame's number. If the second is 0, both axes are always at the same level.
    std::uint32_t stride_x = 0;
    std::uint32_t stride_y = 0;
    std::uint32_t to_enlarged = 0; ///< What is added for a copy with more texels than the frame, if there is one.
    Size frame = {};               ///< The greatest.
    bool frames_differ = false;
};

/// Appends the copies. The frames must have images.
Levels add_levels(std::vector<Cutout>& frames, Darkroom& darkroom);

} // namespace motes::detail
