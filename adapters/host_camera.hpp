// From a host's camera, as a transform, to the View that covers its target.
#pragma once

#include <motes/draw_list.hpp>
#include <motes/world.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::detail {

/// Takes (x, y) to (a * x + c * y + tx, b * x + d * y + ty). Far from the origin, floats would lose a part of a pixel.
struct Affine {
    double a = 1, b = 0, c = 0, d = 1, tx = 0, ty = 0;

    static Affine moving(double x, double y) { return {1, 0, 0, 1, x, y}; }
    static Affine scaling(double x, double y) { return {x, 0, 0, y, 0, 0}; }
    /// Clockwise, where y is down.
    static Affine turning(double degrees) {
        const double radians = degrees * (std::numbers::pi / 180);
        return {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians), 0, 0};
    }

    Affine then(const Affine& next) const {
        return {next.a * a + next.c * b,
                next.b * a + next.d * b,
                next.a * c + next.c * d,
                next.b * c + next.d * d,
                next.a * tx + next.c * ty + next.tx,
                next.b * tx + next.d * ty + next.ty};
    }

    double determinant() const { return a * d - b * c; }
    bool is_finite() const { return std::isfinite(determinant() + tx + ty); }
    bool has_inverse() const { return is_finite() && std::isnormal(determinant()); }
    Affine inverse() const {
        const double area = determinant();
        return moving(-tx, -ty).then({d / area, -b / area, -c / area, a / area, 0, 0});
    }

    bool operator==(const Affine&) const = default;
};

/// The relative error to allow in a game's matrices. They are floats, and a projection may be among them, so a zoom of
/// 1 can arrive as 0.99999994, at which marks would be drawn in another way.
inline constexpr double float_noise = 1e-5;

/// The float nearest to a number, short of where a product would overflow. Even NaN gives a finite one.
inline float finite_float(double number) {
    return static_cast<float>(std::fmin(std::fmax(number, -1e30), 1e30));
}

/// A View can move, turn and zoom. To mirror, stretch or shear is left to the host.
struct Framing {
    View view;
    Affine to_target; ///< From the view's pixels to the target's.
};

/// The view that covers a target of this size, to whose pixels `from_world` takes the world's axes. That must have an
/// inverse. The view has a pixel for each of the target's, mirrored or not, and more if the target is stretched or
/// sheared, as far as a View's limits allow. Its numbers are rid of float noise, and its `snap` is on if its centre is
/// on a whole world pixel.
inline Framing view_covering(int target_width, int target_height, const Affine& from_world, const Axes& axes) {
    constexpr double most_zoom = 1024;
    constexpr double longest_side = 100000;
    const auto in_steps = [](double number, double in_one) { return std::round(number * in_one) / in_one; };
    // Unlike std::clamp, it lets no NaN through from a transform whose inverse overflows.
    const auto within = [](double number, double low, double high) { return std::fmin(std::fmax(number, low), high); };

    const double across = axes.pixels_per_unit;
    const double down = axes.y_up ? -across : across;
    const Affine shown = Affine::scaling(1 / across, 1 / down).then(from_world); // From world pixels, with y down.

    // A mirror is not half a turn and a flip.
    const double sign = shown.determinant() < 0 && shown.a < 0 ? -1 : 1;
    const double angle = in_steps(std::atan2(sign * shown.c, sign * shown.a) * (180 / std::numbers::pi), 1e4);
    const Affine upright = shown.inverse().then(Affine::turning(-angle)); // From the target to the view's axes.
    const double covered_x = std::abs(upright.a) * target_width + std::abs(upright.c) * target_height;
    const double covered_y = std::abs(upright.b) * target_width + std::abs(upright.d) * target_height;

    // This is the most that any direction is enlarged, whether the stretch comes before the turn or after it.
    const double scale =
        (std::hypot(shown.a + shown.d, shown.b - shown.c) + std::hypot(shown.a - shown.d, shown.b + shown.c)) / 2;
    const double tidy_scale =
        std::abs(scale - in_steps(scale, 1024)) < scale * float_noise ? in_steps(scale, 1024) : scale;
    const double zoom =
        within(std::min(tidy_scale, longest_side / std::max(covered_x, covered_y)), 1 / most_zoom, most_zoom);
    const int width = static_cast<int>(within(std::round(covered_x * zoom), 1, longest_side));
    const int height = static_cast<int>(within(std::round(covered_y * zoom), 1, longest_side));

    // The centre of a View is at a corner between pixels, and that of a side of odd length is not.
    const Affine middle = Affine::moving(target_width / 2.0, target_height / 2.0)
                              .then(upright)
                              .then(Affine::moving(-(width % 2) / (2 * zoom), -(height % 2) / (2 * zoom)))
                              .then(Affine::turning(angle));
    const double x = in_steps(middle.tx, 1024);
    const double y = in_steps(middle.ty, 1024);
    const Vec2 center = {finite_float(x / across + 0), finite_float(y / down + 0)}; // To add 0 turns -0 into 0.
    const Vec2 in_pixels = axes.to_pixels(center);

    // It is worked out from the rounded numbers, so that their rounding moves nothing on the target.
    const Affine to_target = Affine::moving(-std::floor(width / 2.0), -std::floor(height / 2.0))
                                 .then(Affine::scaling(1 / zoom, 1 / zoom))
                                 .then(Affine::turning(angle))
                                 .then(Affine::moving(x, y))
                                 .then(shown);
    return {{.center = center,
             .width = width,
             .height = height,
             .zoom = static_cast<float>(zoom),
             .snap = in_pixels == Vec2{std::floor(in_pixels.x), std::floor(in_pixels.y)},
             .rotation = finite_float((axes.y_up ? -angle : angle) + 0)},
            to_target};
}

} // namespace motes::detail
