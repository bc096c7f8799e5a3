#include "raster/canvas/distort.hpp"

#include "raster/canvas/rows.hpp"

#include <cstring>

namespace motes::detail {
namespace {

// A copy of all the pixels that are read. Past its edge, its edge is repeated.
class Backdrop {
public:
    Backdrop(const Surface& surface, const Cells& area, std::uint8_t* copy)
        : area_(area), bytes_(surface.pixel_bytes()), pitch_((area.right - area.left) * bytes_), copy_(copy) {
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            std::copy_n(surface.pixel(area.left, y), pitch_, copy + (y - area.top) * pitch_);
        }
    }

    void read_nearest(Vec2 place, std::uint8_t* to) const {
        const auto cell = [](float at, std::int64_t first, std::int64_t end) {
            return std::clamp(static_cast<std::int64_t>(at), first, end - 1) - first;
        };
        std::copy_n(at(cell(place.x, area_.left, area_.right), cell(place.y, area_.top, area_.bottom)), bytes_, to);
    }

    void read_linear(Vec2 place, std::uint8_t* to) const {
        const int x =
            filtered_place(place.x - static_cast<float>(area_.left), static_cast<int>(area_.right - area_.left));
        const int y =
            filtered_place(place.y - static_cast<float>(area_.top), static_cast<int>(area_.bottom - area_.top));
        const auto along = [&](int row) {
            std::array<std::uint32_t, 2> pair = {};
            std::memcpy(pair.data(), at(x / 256, row), 4);
            std::memcpy(&pair[1], at((x + 255) / 256, row), 4);
            return mixed_bits(pair[0], pair[1], static_cast<float>(x % 256) / 256);
        };
        const std::uint32_t bits =
            mixed_bits(along(y / 256), along((y + 255) / 256), static_cast<float>(y % 256) / 256);
        std::memcpy(to, &bits, 4);
    }

private:
    const std::uint8_t* at(std::int64_t x, std::int64_t y) const { return copy_ + y * pitch_ + x * bytes_; }

    Cells area_;
    std::int64_t bytes_;
    std::int64_t pitch_;
    const std::uint8_t* copy_;
};

} // namespace

void distort(const Surface& surface, const DrawCall& call, Size view, Array<std::uint8_t>& copy) {
    const auto source_of = [&](const Vertex& corner) {
        return Vec2{corner.u * static_cast<float>(view.width), corner.v * static_cast<float>(view.height)};
    };
    Cells read;
    for (const Vertex& corner : call.distortion) {
        const auto [x, y] =
            std::array{static_cast<std::int64_t>(source_of(corner).x), static_cast<std::int64_t>(source_of(corner).y)};
        read = read.joined({x - 2, y - 2, x + 3, y + 3});
    }
    read = read.within({0, 0, std::min(surface.width, view.width), std::min(surface.height, view.height)});
    if (read.empty() || !copy.resize(static_cast<std::size_t>((read.right - read.left) * (read.bottom - read.top) *
                                                              surface.pixel_bytes()))) {
        return;
    }
    const Backdrop backdrop(surface, read, copy.data());
    // Entries of a palette cannot be mixed, and 16-bit colours would band.
    const bool is_smooth = call.filter == Filter::linear && surface.pixel_bytes() == 4;
    const Cells clip = surface.clip.within({0, 0, view.width, view.height});
    for (std::span<const Vertex> rest = call.distortion; !rest.empty(); rest = rest.subspan(4)) {
        const Vertex& first = rest[0];
        const Vertex& last = rest[2];
        const std::array corners = {source_of(rest[0]), source_of(rest[1]), source_of(rest[2]), source_of(rest[3])};
        const Cells box = {
            first_pixel_from(first.x, clip.left, clip.right), first_pixel_from(first.y, clip.top, clip.bottom),
            first_pixel_from(last.x, clip.left, clip.right), first_pixel_from(last.y, clip.top, clip.bottom)};
        const Vec2 per_pixel = {1 / (last.x - first.x), 1 / (last.y - first.y)};
        for (std::int64_t y = box.top; y < box.bottom; ++y) {
            const float down = (static_cast<float>(y) + 0.5F - first.y) * per_pixel.y;
            for (std::int64_t x = box.left; x < box.right; ++x) {
                // In the triangles 0 1 2 and 0 2 3, as on a GPU.
                const float across = (static_cast<float>(x) + 0.5F - first.x) * per_pixel.x;
                const Vec2 rightwards = across >= down ? corners[1] - corners[0] : corners[2] - corners[3];
                const Vec2 downwards = across >= down ? corners[2] - corners[1] : corners[3] - corners[0];
                const Vec2 place = {corners[0].x + rightwards.x * across + downwards.x * down,
                                    corners[0].y + rightwards.y * across + downwards.y * down};
                is_smooth ? backdrop.read_linear(place, surface.pixel(x, y))
                          : backdrop.read_nearest(place, surface.pixel(x, y));
            }
        }
    }
}

} // namespace motes::detail
