// Finding what the name of a sprite stands for.
#pragma once

#include "motes/effect.hpp"

namespace motes::detail {

/// The name of the image or texture that holds the sprite: its atlas, or else its own.
const std::string& picture_name(const std::string& sprite, const Resources& resources);

/// An error has a message, but no key.
Result<Sprite> make_sprite(const std::string& name, const Resources& resources);

/// A region of an image that holds it.
struct Cutout {
    const Image* image = nullptr;
    Region region = {};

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

/// The whole image if there is no region. `name` is for the message.
Result<Cutout> cut_out(const Image& image, std::optional<Region> region, const std::string& name);

/// The pixels that a sprite's name stands for.
Result<Cutout> find_pixels(const std::string& name, const Resources& resources);

} // namespace motes::detail
