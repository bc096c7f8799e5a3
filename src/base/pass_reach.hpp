// Marks that are just out of view can still show through a pass, so they must be listed and drawn for it.
#pragma once

#include "base/passes.hpp"

#include <cmath>

namespace motes::detail {

/// The lengths of a pass grow with an instance's scale only this far, which bounds its work.
inline constexpr float largest_pass_scale = 8;

/// How far a blur carries all but a trace of a mark. That of a long trail is cut short, which bounds its work.
inline float reach_of(const BlurPass& blur) {
    const float spread = static_cast<float>(2 * blur.def.radius) * std::sqrt(static_cast<float>(blur.memory() + 1));
    const float drift = std::max(std::abs(blur.def.drift.x), std::abs(blur.def.drift.y)) * blur.def.fade_time;
    return std::ceil(std::min(spread + drift, 64.0F));
}

/// How far from a mark, in whole world pixels, its passes can show it. `passes` may be null.
inline float reach_of(const Passes* passes, float scale) {
    if (passes == nullptr) {
        return 0;
    }
    const MergeDef* const merge = passes->merge ? &passes->merge->def : nullptr;
    return std::ceil((merge != nullptr ? scale * (merge->radius + 2 * merge->depth + merge->outline) + 4 : 0) +
                     (passes->bloom ? 2 * scale * passes->bloom->radius + 4 : 0) + (passes->distortion ? 16.0F : 0) +
                     (passes->blur ? reach_of(*passes->blur) : 0));
}

} // namespace motes::detail
