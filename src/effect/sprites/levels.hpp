// Smaller copies of a sprite's frames. A linear filter reads four texels, so on its own it would skip the rest of a
// sprite that is drawn small, and what it shows would flicker as that moves. The copies are further frames, among which
// a mark chooses, so they need nothing of a renderer.
#pragma once

#include "effect/sprites/atlas.hpp"

namespace motes::detail {

/// Along each axis, level 0 is the frame itself, and level n holds it in 2^(count + 1 - n) texels. Those have a margin
/// of one more on each side, for what the filter spreads past the frame's edge.
struct Levels {
    /// A level may have this many texels to a pixel. With more it would shimmer, and with fewer be needlessly soft.
    static constexpr float most_texels = 1.42F;
    /// The smallest levels are held to fewer, about 1.2, because all their light is in a few texels.
    static constexpr float spared_texels = 0.7F;
    /// A mark of fewer pixels is drawn at this size, and fainter. The smallest level then has a texel to a pixel, so
    /// the light that it gives is the same wherever it lies.
    static constexpr float fewest_pixels = 2;

    int count_x = 0; ///< Besides level 0.
    int count_y = 0;
    /// What each level adds to a frame's number. If the second is 0, both axes are always at the same level.
    std::uint32_t stride_x = 0;
    std::uint32_t stride_y = 0;
    std::uint32_t to_enlarged = 0; ///< What is added for a copy with more texels than the frame, if there is one.
    Size frame = {};               ///< The greatest.
    bool frames_differ = false;
};

/// Appends the copies. The frames must have images. Those of a ribbon keep their width.
Levels add_levels(std::vector<Cutout>& frames, Darkroom& darkroom, bool is_ribbon = false);

} // namespace motes::detail
