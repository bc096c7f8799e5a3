// The inside of a Blur.
#pragma once

#include "raster/post/blur_history.hpp"
#include "raster/post/blur_sprites.hpp"

namespace motes::detail {

struct BlurState {
    std::shared_ptr<const BlurPass> pass;
    BlurHistory history{pass};
    Workshop workshop = {};
    std::vector<Batch> batches = {};
    double time = 0; ///< Of the latest update, as is the target.
    Target target = Target::baseline;

    Image picture = {};
    Array<std::uint16_t> entries = Array<std::uint16_t>(); ///< For each of its pixels, if its colours are steps.
    std::vector<Cells> shown = {};                         ///< The parts of it that are not clear.
    std::array<std::int64_t, 2> shift = {};                ///< Its world_shift.

    BlurSprites sprites = {};
    OnceLog once = {};
};

} // namespace motes::detail
