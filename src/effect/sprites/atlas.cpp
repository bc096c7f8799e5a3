#include "effect/sprites/atlas.hpp"

#include "base/color.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <bit>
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
    const auto copy_row = [&](const auto* from, auto* to) {
        std::fill_n(std::copy_n(from, place.width, std::fill_n(to, border, from[0])), border, from[place.width - 1]);
    };
    for (int y = -border; y < place.height + border; ++y) {
        const std::size_t from = frame.index_of(0, std::clamp(y, 0, place.height - 1));
        const std::ptrdiff_t to = std::ptrdiff_t{place.y + y} * sprite.image.width + place.x - border;
        Color* const row = sprite.image.pixels.data() + to;
        copy_row(&frame.image->pixels[from], row);
        if (!frame.is_premultiplied) {
            std::transform(row, row + place.width + border + border, row, [](Color it) { return premultiply(it); });
        }
        if (frame.palette_indices != nullptr) {
            copy_row(frame.palette_indices + from, sprite.palette_indices.data() + to);
        }
    }
}

// A Hasher would take longer over each pixel than all the rest of the packing.
std::uint64_t id_of(const Image& image) {
    Hasher hasher = Hasher().add(image.width);
    for (auto pixel = image.pixels.begin(); pixel != image.pixels.end();) {
        std::uint64_t row = 1;
        for (const auto end = pixel + image.width; pixel != end; ++pixel) {
            row = std::rotl((row ^ bit_copy<std::uint32_t>(*pixel)) * 0x9E3779B97F4A7C15, 29);
        }
        hasher.add(row);
    }
    return hasher.value();
}

} // namespace

Cutout Darkroom::keep(Image image, std::vector<std::uint16_t> palette_indices) {
    const auto& [pixels, entries] = kept_.emplace_back(std::move(image), std::move(palette_indices));
    return {&pixels, {0, 0, pixels.width, pixels.height}, nullptr, entries.empty() ? nullptr : entries.data(), true};
}

Diagnostic too_many_pixels() {
    return {Problem::too_large, "the effect's frames come to more than " + std::to_string(limits::sprite_pixels) +
                                    " pixels, or " + std::to_string(limits::texture_side) + " a side"};
}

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
        return too_many_pixels();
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
    sprite.image_id = id_of(sprite.image);
    sprite.frames_in_image = packing.places;
    if (!sprite.texture) {
        sprite.frames = packing.places;
    }
    return sprite;
}

} // namespace motes::detail
