#include "raster/post/pass_picture.hpp"

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/mark_bits.hpp"
#include "base/unique.hpp"

#include <numeric>

namespace motes::detail {

// In rows, from the tallest to the shortest. Each has a border of one texel.
bool PassPicture::begin(std::span<const Cells> areas, bool has_entries) {
    clear();
    areas_.assign(areas.begin(), areas.end());
    double total = 0;
    std::size_t width = 0;
    for (const Cells& area : areas) {
        total += static_cast<double>(width_of(area) + 2) * static_cast<double>(height_of(area) + 2);
        width = std::max(width, width_of(area) + 2);
    }
    width = std::max(width, areas.size() > 1 ? static_cast<std::size_t>(std::sqrt(total)) : 0);
    std::vector<std::size_t> order(areas.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return height_of(areas[a]) > height_of(areas[b]); });
    places_.resize(areas.size());
    std::size_t x = 0;
    std::size_t y = 0;
    std::size_t height = 0;
    for (const std::size_t i : order) {
        if (x + width_of(areas[i]) + 2 > width) {
            x = 0;
            y = height;
        }
        places_[i] = {static_cast<int>(x + 1), static_cast<int>(y + 1), static_cast<int>(width_of(areas[i])),
                      static_cast<int>(height_of(areas[i]))};
        x += width_of(areas[i]) + 2;
        height = std::max(height, y + height_of(areas[i]) + 2);
    }
    // The second is a trial for the vectors, which cannot report failure.
    if (std::max(width, height) > limits::texture_side ||
        !Array<Color>().reserve_exactly(width * height * (has_entries ? 2 : 1))) {
        return false;
    }
    sprite_ = {
        .image = {static_cast<int>(width), static_cast<int>(height), std::vector(width * height, Color{0, 0, 0, 0})},
        .image_id = Hasher().add(unique_number(), "fleeting").value(),
        .palette_indices = std::vector<std::uint16_t>(has_entries ? width * height : 0),
        .is_fleeting = true};
    return true;
}

PassPicture::Page PassPicture::page(std::size_t area) {
    const std::ptrdiff_t first = std::ptrdiff_t{places_[area].y} * sprite_.image.width + places_[area].x;
    return {sprite_.image.pixels.data() + first,
            sprite_.palette_indices.empty() ? nullptr : sprite_.palette_indices.data() + first,
            static_cast<std::size_t>(sprite_.image.width)};
}

// A Canvas repeats a frame's edge, and so must a sampler.
void PassPicture::add_borders() {
    const std::ptrdiff_t pitch = sprite_.image.width;
    for (const Region& place : places_) {
        Color* const first = sprite_.image.pixels.data() + place.y * pitch + place.x;
        Color* const last = first + (place.height - 1) * pitch;
        for (std::ptrdiff_t y = 0; y < place.height; ++y) {
            first[y * pitch - 1] = first[y * pitch];
            first[y * pitch + place.width] = first[y * pitch + place.width - 1];
        }
        std::copy_n(first - 1, place.width + 2, first - 1 - pitch);
        std::copy_n(last - 1, place.width + 2, last - 1 + pitch);
    }
}

void PassPicture::finish(const Batch& look, const TexelGrid& grid, int texel, float zoom) {
    if (areas_.empty()) {
        return;
    }
    add_borders();
    const float size = static_cast<float>(texel) / grid.scale; // In world pixels.
    const int longest = std::max(static_cast<int>(largest_extent / size), 1);
    // Undoing the nudge has a linear picture read at the centres of its texels.
    const float nudge = look.filter == Filter::linear ? quad_nudge / zoom : 0;
    const auto middle = [&](std::int64_t first, int length, std::int64_t shift, float origin) {
        return (static_cast<float>(first * texel - shift) - origin) / grid.scale +
               static_cast<float>(length) * size / 2 + nudge;
    };
    const auto extent = [&](int length) {
        return std::min(static_cast<std::uint32_t>(static_cast<float>(length) * size / extent_unit), low_field);
    };
    x_.clear();
    y_.clear();
    extent_.clear();
    for (std::size_t i = 0; i < areas_.size(); ++i) {
        const Region& place = places_[i];
        for (int top = 0; top < place.height; top += longest) {
            for (int left = 0; left < place.width; left += longest) {
                const Region part = {place.x + left, place.y + top, std::min(longest, place.width - left),
                                     std::min(longest, place.height - top)};
                sprite_.frames.push_back(part);
                x_.push_back(middle(areas_[i].left + left, part.width, grid.shift[0], grid.origin.x));
                y_.push_back(middle(areas_[i].top + top, part.height, grid.shift[1], grid.origin.y));
                extent_.push_back(extent(part.width) | extent(part.height) << 16U);
            }
        }
    }
    // Kernels read a vector past the end.
    const std::size_t count = x_.size();
    const std::size_t room = count + max_lanes;
    x_.resize(room);
    y_.resize(room);
    extent_.resize(room);
    detail_.assign(room, 0);
    color_.assign(room, Color());
    frame_.resize(room);
    std::iota(frame_.begin(), frame_.end(), 0);
    sprite_.frames_in_image = sprite_.frames;

    batch_ = look;
    batch_.kind = MarkKind::quads;
    batch_.sprite = std::make_shared<const Sprite>(std::move(sprite_));
    batch_.x = {x_.data(), count};
    batch_.y = {y_.data(), count};
    batch_.extent = {extent_.data(), count};
    batch_.detail = {detail_.data(), count};
    batch_.color = {color_.data(), count};
    batch_.frame = {frame_.data(), count};
}

} // namespace motes::detail
