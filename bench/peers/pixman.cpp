// pixman's compositing. It has no tint, so the tint is the source and the sprite is a mask with a channel for each
// colour. That gives the right picture for a white sprite, in one call, and on pixman's SIMD paths.
#include "drawing.hpp"

#include <pixman.h>

#include <cstring>
#include <numbers>

namespace motes::bench {
namespace {

using Picture = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

Picture picture_of(void* pixels, int width, int height) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, static_cast<std::uint32_t*>(pixels), 4 * width),
            pixman_image_unref};
}

class Pixman : public Drawing {
public:
    explicit Pixman(const Settings& settings) : Drawing(settings) {
        require(shape_ >= Shape::alpha, "pixman is timed on sprites");
        std::transform(sprite_.pixels.begin(), sprite_.pixels.end(), sprite_.pixels.begin(), premultiply);
        pixman_image_set_repeat(source_.get(), PIXMAN_REPEAT_NORMAL);
        pixman_image_set_component_alpha(mask_.get(), 1);
        if (shape_ == Shape::rotated) {
            pixman_image_set_filter(mask_.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
        }
    }

    void frame() override {
        const pixman_op_t op = shape_ == Shape::additive ? PIXMAN_OP_ADD : PIXMAN_OP_OVER;
        for (const Stamp& stamp : stamps_) {
            std::memcpy(&tint_, &stamp.color, sizeof tint_);
            const int reach = shape_ == Shape::rotated ? turn_mask(stamp) : sprite_side / 2;
            pixman_image_composite32(op, source_.get(), mask_.get(), target_.get(), 0, 0, 0, 0, stamp.x - reach,
                                     stamp.y - reach, 2 * reach, 2 * reach);
        }
    }

private:
    // Returns half the side of the box that the turned sprite needs.
    int turn_mask(const Stamp& stamp) {
        const double cos = std::cos(stamp.degrees * std::numbers::pi / 180);
        const double sin = std::sin(stamp.degrees * std::numbers::pi / 180);
        const double middle = sprite_side / 2.0;
        const auto reach = static_cast<int>(std::ceil(middle * (std::abs(cos) + std::abs(sin))));
        const double x = stamp.x - reach - double{stamp.center.x};
        const double y = stamp.y - reach - double{stamp.center.y};
        const pixman_f_transform exact = {
            {{cos, sin, middle + x * cos + y * sin}, {-sin, cos, middle - x * sin + y * cos}, {0, 0, 1}}};
        pixman_transform fixed = {};
        pixman_transform_from_pixman_f_transform(&fixed, &exact);
        pixman_image_set_transform(mask_.get(), &fixed);
        return reach;
    }

    std::uint32_t tint_ = 0;
    Picture source_ = picture_of(&tint_, 1, 1);
    Picture mask_ = picture_of(sprite_.pixels.data(), sprite_side, sprite_side);
    Picture target_ = picture_of(screen_.data(), width, height);
};

} // namespace

std::unique_ptr<Work> make_pixman(const Settings& settings) {
    return std::make_unique<Pixman>(settings);
}

} // namespace motes::bench
