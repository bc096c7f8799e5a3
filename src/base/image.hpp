// Making and cutting images.
#pragma once

#include "motes/types.hpp"

#include <algorithm>

namespace motes::detail {

inline std::size_t index_of(const Image& image, int x, int y) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) + static_cast<std::size_t>(x);
}

/// All transparent.
inline Image blank_image(int width, int height) {
    Image image = {width, height};
    image.pixels.resize(index_of(image, 0, height), {0, 0, 0, 0});
    return image;
}

/// Leaves out what falls outside `whole`.
inline void paste(const Image& part, Image& whole, int x, int y) {
    const int left = std::max(x, 0);
    const int width = std::min(x + part.width, whole.width) - left;
    for (int row = std::max(y, 0); row < std::min(y + part.height, whole.height) && width > 0; ++row) {
        std::copy_n(&part.pixels[index_of(part, left - x, row - y)], width, &whole.pixels[index_of(whole, left, row)]);
    }
}

/// It is transparent where the region lies outside the image.
inline Image cropped(const Image& image, Region region) {
    Image part = blank_image(region.width, region.height);
    paste(image, part, -region.x, -region.y);
    return part;
}

} // namespace motes::detail
