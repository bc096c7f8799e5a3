// The order in which a frame's texels dissolve.
#pragma once

#include "motes/effect_def.hpp"

namespace motes::detail {

/// A number for each texel of an image.
struct TexelField {
    explicit TexelField(const Image& image) : width(image.width), height(image.height) {}

    int width;
    int height;
    std::vector<float> values;
    std::vector<float> slopes; ///< How much each changes in a texel, in the direction in which that is most.

    void find_slopes();
};

/// From 0 for the first to go, to 1 for the last.
TexelField dissolve_order(const Image& image, const DissolveDef& def, std::uint32_t seed);

} // namespace motes::detail
