#include "bake/picture.hpp"

#include "base/diagnostics.hpp"
#include "base/exact.hpp"

#include <algorithm>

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

Diagnostics check_sides(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::canvas_side) {
        return {{Problem::out_of_range, "a picture can be from 1 to " + std::to_string(limits::canvas_side) +
                                            " pixels a side, not " + size_text(width, height)}};
    }
    return {};
}

} // namespace

Image blank(int width, int height) {
    return {width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), clear)};
}

Image cropped(const Image& image, Region region) {
    Image part = blank(region.width, region.height);
    for (int y = 0; y < region.height; ++y) {
        std::copy_n(&image.pixels[index_of(image, region.x, region.y + y)], region.width,
                    &part.pixels[index_of(part, 0, y)]);
    }
    return part;
}

void paste(const Image& part, Image& whole, int x, int y) {
    for (int row = 0; row < part.height; ++row) {
        std::copy_n(&part.pixels[index_of(part, 0, row)], part.width, &whole.pixels[index_of(whole, x, y + row)]);
    }
}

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

std::string size_text(std::int64_t width, std::int64_t height) {
    return std::to_string(width) + "x" + std::to_string(height);
}

std::string rough_text(double number) {
    double unit = 1;
    while (std::abs(number) * unit < 100 && unit < 1e9) {
        unit *= 10;
    }
    return number_text(std::round(number * unit) / unit);
}

Diagnostics check_picture(const Image& image) {
    Diagnostics errors = check_sides(image.width, image.height);
    if (errors.empty() && image.pixels.size() != index_of(image, 0, image.height)) {
        return {{Problem::bad_image, "a picture must hold width * height pixels"}};
    }
    return errors;
}

Diagnostics check_animation(const Animation& animation) {
    if (!animation.draw || !in_range(animation.frame_count, 1, max_baked_frames) || animation.scale < 1) {
        return {{Problem::out_of_range, "an animation needs a way to draw, a scale of at least 1, and from 1 to " +
                                            std::to_string(max_baked_frames) + " frames"}};
    }
    if (!in_range(animation.fps, least_fps, most_fps)) {
        return {{Problem::out_of_range, "an animation can have from " + number_text(least_fps) + " to " +
                                            number_text(most_fps) + " frames a second, not " +
                                            number_text(animation.fps)}};
    }
    if (!is_sane(animation.anchor.x) || !is_sane(animation.anchor.y)) {
        return {{Problem::out_of_range, "an animation's anchor must be finite, and within 1e9 of 0"}};
    }
    return check_sides(std::int64_t{animation.width} * animation.scale,
                       std::int64_t{animation.height} * animation.scale);
}

Diagnostics for_each_frame(const Animation& animation, const FrameSink& take) {
    int count = 0;
    bool is_as_told = true;
    bool is_wanted = true;
    Diagnostics errors = animation.draw([&](const Image& frame) {
        is_as_told = is_as_told && ++count <= animation.frame_count && frame.width == animation.width &&
                     frame.height == animation.height && check_picture(frame).empty();
        is_wanted = is_wanted && is_as_told && take(frame);
        return is_wanted;
    });
    if (errors.empty() && (!is_as_told || (is_wanted && count < animation.frame_count))) {
        return {{Problem::bad_image, "the animation did not draw " + std::to_string(animation.frame_count) +
                                         " frames of " + size_text(animation.width, animation.height)}};
    }
    return errors;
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

} // namespace motes
