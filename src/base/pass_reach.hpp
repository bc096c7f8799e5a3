// Marks that are just out of view can still show through a pass, so they must be listed and drawn for it.
#pragma once

#include "base/passes.hpp"

#include <cmath>

namespace motes::detail {

/// The lengths of a pass grow with an instance's scale only this far, which bounds its work.
inline constexpr float largest_pass_scale = 8;

/// How far from a mark, in whole world pixels, a merge, a bloom or a distortion can show it. `passes` may be null.
inline float reach_of(const Passes* passes, float scale) {
    if (passes == nullptr) {
        return 0;
    }
    const MergeDef* const merge = passes->merge ? &passes->merge->def : nullptr;
    return std::ceil((merge != nullptr ? scale * (merge->radius + 2 * merge->depth + merge->outline) + 4 : 0) +
                     (passes->bloom ? 2 * scale * passes->bloom->radius + 4 : 0) + (passes->distortion ? 16.0F : 0));
}

} // namespace motes::detail
