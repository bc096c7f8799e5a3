#include "bake/picture.hpp"

#include <algorithm>
#include <array>

namespace motes {
namespace detail::baking {
namespace {

template <class Test>
Region region_where(const Image& image, const Test& counts) {
    Region region;
    for (int y = 0; y < image.height; ++y) {
        const std::size_t row = index_of(image, 0, y);
        int left = 0;
        int right = image.width;
        while (left < right && !counts(row + static_cast<std::size_t>(left))) {
            ++left;
        }
        while (left < right && !counts(row + static_cast<std::size_t>(right) - 1)) {
            --right;
        }
        region = joined(region, {left, y, right - left, 1});
    }
    return region;
}

} // namespace

Region joined(Region a, Region b) {
    if (std::min(b.width, b.height) <= 0 || std::min(a.width, a.height) <= 0) {
        return std::min(b.width, b.height) <= 0 ? a : b;
    }
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

Region visible_part(const Image& image) {
    return region_where(image, [&](std::size_t i) { return image.pixels[i].a != 0; });
}

Region changed_part(const Image& before, const Image& after) {
    const Region region = region_where(after, [&](std::size_t i) { return before.pixels[i] != after.pixels[i]; });
    return region.width > 0 ? region : Region{0, 0, 1, 1};
}

} // namespace detail::baking

Image enlarge(const Image& image, int factor) {
    if (factor == 1) {
        return image;
    }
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

// A transparent pixel gets the mean colour of those around it, weighted by their alpha.
void bleed_edges(Image& image) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            Color& pixel = image.pixels[detail::index_of(image, x, y)];
            std::array<int, 4> sums = {};
            for (int row = std::max(y - 1, 0); row < std::min(y + 2, image.height) && pixel.a == 0; ++row) {
                for (int column = std::max(x - 1, 0); column < std::min(x + 2, image.width); ++column) {
                    if (const Color next = image.pixels[detail::index_of(image, column, row)]; next.a > 0) {
                        sums = {sums[0] + next.r * next.a, sums[1] + next.g * next.a, sums[2] + next.b * next.a,
                                sums[3] + next.a};
                    }
                }
            }
            if (sums[3] > 0) {
                const auto mean = [&](std::size_t c) {
                    return static_cast<std::uint8_t>((sums[c] + sums[3] / 2) / sums[3]);
                };
                pixel = {mean(0), mean(1), mean(2), 0};
            }
        }
    }
}

} // namespace motes
