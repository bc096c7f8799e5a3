#include "bake/picture.hpp"

#include "base/limits.hpp"

#include <algorithm>

namespace motes {

Diagnostics detail::check_picture(const Image& image) {
    if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > limits::canvas_side ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height)) {
        return {{Problem::bad_image, "a picture must be from 1 to " + std::to_string(limits::canvas_side) +
                                         " pixels a side, and hold width * height pixels"}};
    }
    return {};
}

Image enlarge(const Image& image, int factor) {
    Image large = {image.width * factor, image.height * factor};
    const auto width = static_cast<std::size_t>(image.width);
    const auto repeats = static_cast<std::size_t>(factor);
    large.pixels.reserve(image.pixels.size() * repeats * repeats);
    for (std::size_t y = 0; y < static_cast<std::size_t>(large.height); ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            large.pixels.insert(large.pixels.end(), repeats, image.pixels[y / repeats * width + x]);
        }
    }
    return large;
}

} // namespace motes
