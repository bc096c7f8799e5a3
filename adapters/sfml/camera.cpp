#include "sfml/camera.hpp"

#include "sfml/version.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::detail::sfml {
namespace {

// SFML's own transforms are floats, and far from the origin they would lose a part of a pixel.
struct Pair {
    double x, y;
};

struct Linear {
    double xx, xy, yx, yy; ///< Row by row.

    static Linear scaling(double x, double y) { return {x, 0, 0, y}; }
    static Linear turning(double radians) {
        return {std::cos(radians), -std::sin(radians), std::sin(radians), std::cos(radians)};
    }

    double determinant() const { return xx * yy - xy * yx; }
    Linear inverse() const { return scaling(1 / determinant(), 1 / determinant()) * Linear{yy, -xy, -yx, xx}; }
    Pair operator*(Pair it) const { return {xx * it.x + xy * it.y, yx * it.x + yy * it.y}; }
    Linear operator*(const Linear& it) const {
        return {xx * it.xx + xy * it.yx, xx * it.xy + xy * it.yy, yx * it.xx + yy * it.yx, yx * it.xy + yy * it.yy};
    }
};

constexpr double radians_per_degree = std::numbers::pi / 180;
// A View's limits.
constexpr double most_zoom = 1024;
constexpr double longest_side = 100000;

// The size of the upright rectangle that holds one of this size once it is mapped.
Pair bounds_of(const Linear& map, Pair size) {
    return Linear{std::abs(map.xx), std::abs(map.xy), std::abs(map.yx), std::abs(map.yy)} * size;
}

float narrowed(double number) {
    return static_cast<float>(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

// What is all but 0 is the rounding of a sine, and would leave a whole number just short.
float tidied(double number) {
    return std::abs(number) < 1e-9 ? 0 : narrowed(number);
}

} // namespace

Result<Camera> camera_of(const sf::RenderTarget& target, const sf::Transform& transform, const Axes& axes) {
    if (target.getSize().x == 0 || target.getSize().y == 0) {
        return Diagnostic{Problem::unsupported, "SFML could not draw: the target has no size, so create it first"};
    }
    const sf::View& seen = target.getView();
    const Region viewport = region_of(target.getViewport(seen));
    const Pair pixels = {static_cast<double>(viewport.width), static_cast<double>(viewport.height)};
    const float* const matrix = transform.getMatrix();
    const Linear to_scene = {matrix[0], matrix[4], matrix[1], matrix[5]};
    const Pair offset = {double{seen.getCenter().x} - matrix[12], double{seen.getCenter().y} - matrix[13]};
    const Linear to_units =
        Linear::scaling(1.0 / axes.pixels_per_unit, (axes.y_up ? -1.0 : 1.0) / axes.pixels_per_unit);
    // From world pixels, with y down, to the viewport's.
    const Linear whole = Linear::scaling(pixels.x / seen.getSize().x, pixels.y / seen.getSize().y) *
                         Linear::turning(-radians_per_degree * degrees_of(seen)) * to_scene * to_units;
    if (!std::isfinite(whole.determinant() + offset.x + offset.y)) {
        return Diagnostic{Problem::unsupported, "SFML could not draw: the target's view, the transform or the Axes has "
                                                "a size of 0 or a number that is not finite"};
    }
    if (viewport.width <= 0 || viewport.height <= 0 || whole.determinant() == 0) {
        return Camera();
    }

    const double side = whole.determinant() < 0 && whole.xx < 0 ? -1 : 1; // A mirror is not half a turn and a flip.
    const double angle = std::atan2(side * whole.xy, side * whole.xx);
    const Linear upright = whole * Linear::turning(angle);
    const Pair covered = bounds_of(upright.inverse(), pixels);
    const double sharpest = std::max(std::hypot(whole.xx, whole.xy), std::hypot(whole.yx, whole.yy));
    const double zoom =
        std::clamp(std::min(sharpest, longest_side / std::max(covered.x, covered.y)), 1 / most_zoom, most_zoom);
    const auto side_of = [&](double length) {
        return static_cast<int>(std::clamp(std::round(length * zoom), 1.0, longest_side));
    };
    const int width = side_of(covered.x);
    const int height = side_of(covered.y);

    // The centre of a View is at a corner between pixels, and that of a side of odd length is not.
    const Pair middle = to_scene.inverse() * offset;
    const Pair shift = to_units * Linear::turning(angle) * Pair{width % 2 / (2 * zoom), height % 2 / (2 * zoom)};
    const Vec2 center = {tidied(middle.x - shift.x), tidied(middle.y - shift.y)};
    const Vec2 in_pixels = axes.to_pixels(center);
    const Linear rest = upright * Linear::scaling(1 / zoom, 1 / zoom);
    const Pair half = rest * Pair{width / 2.0, height / 2.0};
    return Camera{{.center = center,
                   .width = width,
                   .height = height,
                   .zoom = narrowed(zoom),
                   .snap = in_pixels == Vec2{std::floor(in_pixels.x), std::floor(in_pixels.y)},
                   .rotation = tidied((axes.y_up ? -angle : angle) / radians_per_degree)},
                  viewport,
                  {tidied(rest.xx), tidied(rest.xy), tidied(pixels.x / 2 - half.x), tidied(rest.yx), tidied(rest.yy),
                   tidied(pixels.y / 2 - half.y), 0, 0, 1}};
}

} // namespace motes::detail::sfml
