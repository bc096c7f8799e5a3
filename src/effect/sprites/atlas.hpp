// Gathering frames from many pictures into the one Sprite that a batch shows.
#pragma once

#include "motes/result.hpp"
#include "motes/sprite.hpp"

namespace motes::detail {

/// A region of a picture, which holds it. The picture is an image, a texture or both.
struct Cutout {
    const Image* image = nullptr;
    Region region = {};
    const Texture* texture = nullptr;
    const std::uint16_t* palette_indices = nullptr; ///< One for each pixel of the image, or null.

    /// Calls `visit(its centre from the region's, colour)` for each pixel that is not transparent, row by row.
    template <class Visit>
    void for_each_pixel(const Visit& visit) const {
        const auto from_centre = [](int index, int size) { return static_cast<float>(2 * index + 1 - size) / 2; };
        for (int y = 0; y < region.height; ++y) {
            const Color* const row = image->pixels.data() + std::ptrdiff_t{region.y + y} * image->width + region.x;
            for (int x = 0; x < region.width; ++x) {
                if (row[x].a > 0) {
                    visit(Vec2{from_centre(x, region.width), from_centre(y, region.height)}, row[x]);
                }
            }
        }
    }
};

/// Takes the pixels that it copies from `budget`. An error has a message, but no key.
Result<Sprite> make_atlas(std::span<const Cutout> frames, std::size_t& budget);

} // namespace motes::detail
