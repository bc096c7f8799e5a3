// Gathering frames from many pictures into the one Sprite that a batch shows.
#pragma once

#include "motes/result.hpp"
#include "motes/sprite.hpp"

#include <list>

namespace motes::detail {

/// A region of a picture, which holds it. The picture is an image, a texture or both.
struct Cutout {
    const Image* image = nullptr;
    Region region = {};
    const Texture* texture = nullptr;
    const std::uint16_t* palette_indices = nullptr; ///< One for each pixel of the image, or null.
    bool is_premultiplied = false;

    /// Premultiplied. The place is from the region's corner.
    Color at(int x, int y) const {
        const Color color = image->pixels[index_of(x, y)];
        return is_premultiplied ? color : premultiply(color);
    }
    std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(std::ptrdiff_t{region.y + y} * image->width + region.x + x);
    }

    /// Calls `visit(its centre from the region's, colour)` for each pixel that is not transparent, row by row.
    template <class Visit>
    void for_each_pixel(const Visit& visit) const {
        const auto from_centre = [](int index, int size) { return static_cast<float>(2 * index + 1 - size) / 2; };
        for (int y = 0; y < region.height; ++y) {
            const Color* const row = image->pixels.data() + std::ptrdiff_t{region.y + y} * image->width + region.x;
            for (int x = 0; x < region.width; ++x) {
                if (row[x].a > 0) {
                    visit(Vec2{from_centre(x, region.width), from_centre(y, region.height)},
                          is_premultiplied ? unpremultiply(row[x]) : row[x]);
                }
            }
        }
    }
};

/// Keeps the pictures that are made on the way to a Sprite.
class Darkroom {
public:
    /// From premultiplied pixels, and the palette entries of those if they have any.
    Cutout keep(Image image, std::vector<std::uint16_t> palette_indices = {});

private:
    std::list<std::pair<Image, std::vector<std::uint16_t>>> kept_;
};

/// Takes the pixels that it copies from `budget`. The first of the tallest frames goes in the top left corner. An error
/// has a message, but no key.
Result<Sprite> make_atlas(std::span<const Cutout> frames, std::size_t& budget);

/// For when frames would not fit in that budget.
Diagnostic too_many_pixels();

} // namespace motes::detail
