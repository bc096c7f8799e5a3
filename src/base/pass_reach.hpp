// Marks that are just out of view can still show through a pass, so they must be listed and drawn for it.
#pragma once

#include "base/passes.hpp"

#include <cmath>

namespace motes::detail {

/// How far from a mark, in whole world pixels, a merge, a bloom or a distortion can show it. `passes` may be null.
inline float reach_of(const Passes* passes) {
    if (passes == nullptr) {
        return 0;
    }
    const MergeDef* const merge = passes->merge ? &passes->merge->def : nullptr;
    return std::ceil((merge != nullptr ? merge->radius + 2 * merge->depth + merge->outline + 2 : 0) +
                     (passes->bloom ? 2 * passes->bloom->radius : 0) + (passes->distortion ? 16.0F : 0));
}

} // namespace motes::detail
