#include "effect/sprites/atlas.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace motes::detail {
namespace {

// Where each frame goes. Those that are the same share a place.
struct Packing {
    std::vector<Region> places;
    std::vector<std::size_t> distinct; // The frames to copy.
    int border = 0;
    int width = 0;
    int height = 0;
};

// In rows, from the tallest frame to the shortest, filling about a square.
Packing pack(std::span<const Cutout> frames) {
    Packing packing;
    std::map<std::tuple<const Image*, int, int, int, int>, std::size_t> first_use;
    const auto original_of = [&](std::size_t i) {
        const Region& part = frames[i].region;
        return first_use.try_emplace({frames[i].image, part.x, part.y, part.width, part.height}, i).first->second;
    };
    double area = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        packing.places.push_back(frames[i].region);
        if (original_of(i) == i) {
            packing.distinct.push_back(i);
            area += (frames[i].region.width + 2.0) * (frames[i].region.height + 2.0);
        }
    }
    std::stable_sort(packing.distinct.begin(), packing.distinct.end(),
                     [&](std::size_t a, std::size_t b) { return frames[a].region.height > frames[b].region.height; });

    packing.border = packing.distinct.size() > 1 ? 1 : 0;
    int x = 0;
    int y = 0;
    for (const std::size_t i : packing.distinct) {
        Region& place = packing.places[i];
        if (x > 0 && x + place.width + 2 * packing.border > std::sqrt(area)) {
            x = 0;
            y = packing.height;
        }
        place.x = x + packing.border;
        place.y = y + packing.border;
        x = place.x + place.width + packing.border;
        packing.width = std::max(packing.width, x);
        packing.height = std::max(packing.height, place.y + place.height + packing.border);
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        packing.places[i] = packing.places[original_of(i)];
    }
    return packing;
}

// The border repeats the frame's edge, so that a linear filter finds none of its neighbours.
void copy_frame(const Cutout& frame, const Region& place, int border, Sprite& sprite) {
    const auto index = [](int x, int y, int width) {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    };
    for (int y = -border; y < place.height + border; ++y) {
        for (int x = -border; x < place.width + border; ++x) {
            const std::size_t from = index(frame.region.x + std::clamp(x, 0, place.width - 1),
                                           frame.region.y + std::clamp(y, 0, place.height - 1), frame.image->width);
            const std::size_t to = index(place.x + x, place.y + y, sprite.image.width);
            sprite.image.pixels[to] = premultiply(frame.image->pixels[from]);
            if (frame.palette_indices != nullptr) {
                sprite.palette_indices[to] = frame.palette_indices[from];
            }
        }
    }
}

} // namespace

Result<Sprite> make_atlas(std::span<const Cutout> frames, std::size_t& budget) {
    const auto all = [&](const auto& test) { return std::all_of(frames.begin(), frames.end(), test); };
    Sprite sprite;
    if (all([&](const Cutout& frame) { return frame.texture != nullptr && *frame.texture == *frames[0].texture; })) {
        sprite.texture = *frames[0].texture;
        for (const Cutout& frame : frames) {
            sprite.frames.push_back(frame.region);
        }
    }
    if (!all([](const Cutout& frame) { return frame.image != nullptr; })) {
        return sprite.texture
                   ? Result<Sprite>(std::move(sprite))
                   : Diagnostic{Problem::bad_image, "an emitter's frames must all be in one texture, or else "
                                                    "all be given as images too"};
    }

    const Packing packing = pack(frames);
    const std::uint64_t area = std::uint64_t{1} * packing.width * packing.height;
    if (area > budget || std::max(packing.width, packing.height) > limits::texture_side) {
        return Diagnostic{Problem::too_large, "the effect's frames come to more than " +
                                                  std::to_string(limits::sprite_pixels) + " pixels, or " +
                                                  std::to_string(limits::texture_side) + " a side"};
    }
    const auto pixels = static_cast<std::size_t>(area);
    budget -= pixels;
    sprite.image = {packing.width, packing.height, std::vector(pixels, Color{0, 0, 0, 0})};
    if (!all([](const Cutout& frame) { return frame.palette_indices == nullptr; })) {
        sprite.palette_indices.resize(pixels);
    }
    for (const std::size_t i : packing.distinct) {
        copy_frame(frames[i], packing.places[i], packing.border, sprite);
    }
    Hasher hasher = Hasher().add(packing.width);
    for (const Color color : sprite.image.pixels) {
        hasher.add(to_bits(color));
    }
    sprite.image_id = hasher.value();
    sprite.frames_in_image = packing.places;
    if (!sprite.texture) {
        sprite.frames = packing.places;
    }
    return sprite;
}

} // namespace motes::detail
