#include "bake/animation.hpp"

#include "base/diagnostics.hpp"
#include "base/exact.hpp"

namespace motes::detail::baking {
namespace {

Diagnostics check_sides(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::canvas_side) {
        return {{Problem::out_of_range, "a picture can be from 1 to " + std::to_string(limits::canvas_side) +
                                            " pixels a side, not " + size_text(width, height)}};
    }
    return {};
}

} // namespace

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

} // namespace motes::detail::baking
