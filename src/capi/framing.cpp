#include "capi/framing.hpp"

#include "base/list_facts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::capi {
namespace {

constexpr double degrees_in_radian = 180 / std::numbers::pi;

// A game's matrices are floats, and a projection is among them. So a zoom of 1 can arrive as 0.99999994, at which marks
// would be drawn in another way.
constexpr double float_noise = 1e-5;

double rounded(double number, double steps_in_one) {
    return std::round(number * steps_in_one) / steps_in_one;
}

bool is_whole(double number) {
    return std::abs(number - std::round(number)) < float_noise;
}

motes_transform moving(double x, double y) {
    return {1, 0, 0, 1, x, y};
}

motes_transform scaling(double x, double y) {
    return {x, 0, 0, y, 0, 0};
}

motes_transform turning(double degrees) {
    const double cos = std::cos(degrees / degrees_in_radian);
    const double sin = std::sin(degrees / degrees_in_radian);
    return {cos, sin, -sin, cos, 0, 0};
}

motes_transform inverse_of(const motes_transform& it) {
    const double area = it.a * it.d - it.b * it.c;
    return combined(moving(-it.tx, -it.ty), {it.d / area, -it.b / area, -it.c / area, it.a / area, 0, 0});
}

// A world tells its axes only to the lists that it fills.
Vec2 pixels_in_unit(const World& world, DrawList& scratch) {
    world.draw_instances({.width = 1, .height = 1}, scratch, {});
    return detail::DrawListAccess::facts(scratch).units;
}

} // namespace

motes_transform combined(const motes_transform& first, const motes_transform& second) {
    const auto& [a, b, c, d, tx, ty] = second;
    return {a * first.a + c * first.b, b * first.a + d * first.b,        a * first.c + c * first.d,
            b * first.c + d * first.d, a * first.tx + c * first.ty + tx, b * first.tx + d * first.ty + ty};
}

bool has_inverse(const motes_transform& transform) {
    return std::isnormal(transform.a * transform.d - transform.b * transform.c) &&
           std::isfinite(transform.tx + transform.ty);
}

motes_view view_covering(const motes_target& target, const World& world, DrawList& scratch) {
    const Vec2 units = pixels_in_unit(world, scratch);
    const motes_transform shown = combined(scaling(1.0 / units.x, 1.0 / units.y), target.from_world);
    const motes_transform unshown = inverse_of(shown);

    const double scale = std::max(std::hypot(shown.a, shown.b), std::hypot(shown.c, shown.d));
    const double tidy_scale = rounded(scale, 1024);
    const double zoom =
        std::clamp(std::abs(scale - tidy_scale) < scale * float_noise ? tidy_scale : scale, 1.0 / 1024, 1024.0);
    const double rotation = rounded(-std::atan2(shown.b, shown.a) * degrees_in_radian, 1e4);

    // A View cannot mirror, stretch or skew. It then takes in all of the target's corners.
    const motes_transform rest = combined(combined(unshown, turning(-rotation)), scaling(zoom, zoom));
    const bool is_exact =
        std::max({std::abs(rest.a - 1), std::abs(rest.b), std::abs(rest.c), std::abs(rest.d - 1)}) < 2 * float_noise;
    const auto side = [&](int own, double across, double down) {
        const double spanned = std::abs(across) * target.width + std::abs(down) * target.height;
        return is_exact ? own : static_cast<int>(std::min(std::ceil(spanned * (1 - float_noise)) + 2, 1e5));
    };

    const auto middle_of = [](int length) { return std::floor(length / 2.0); };
    const motes_transform middle = combined(moving(middle_of(target.width), middle_of(target.height)), unshown);
    const auto in_units = [](double pixels, float unit) {
        return static_cast<float>(std::clamp(rounded(pixels, 1024) / unit, -1e30, 1e30));
    };
    motes_view view = MOTES_VIEW_INIT;
    view.center_x = in_units(middle.tx, units.x);
    view.center_y = in_units(middle.ty, units.y);
    view.width = side(target.width, rest.a, rest.c);
    view.height = side(target.height, rest.b, rest.d);
    view.zoom = static_cast<float>(zoom);
    view.snap = false;
    view.rotation = units.y < 0 ? 0 - rotation : rotation + 0;
    return view;
}

motes_transform list_to_world(const DrawList& list, const motes_target& target) {
    const detail::ListFacts& facts = detail::DrawListAccess::facts(list);
    motes_transform to_world = moving(-list.origin().x, -list.origin().y);
    for (const motes_transform& step :
         {scaling(1.0 / list.zoom(), 1.0 / list.zoom()), moving(-facts.pivot.x, -facts.pivot.y),
          turning(facts.rotation), moving(facts.pivot.x, facts.pivot.y), moving(list.camera().x, list.camera().y),
          scaling(1.0 / facts.units.x, 1.0 / facts.units.y)}) {
        to_world = combined(to_world, step);
    }
    const motes_transform placed = combined(to_world, target.from_world);
    if (!is_whole(placed.a) || !is_whole(placed.b) || !is_whole(placed.c) || !is_whole(placed.d)) {
        return to_world;
    }
    // A half goes up and to the left, as the edge of a sprite does.
    const auto slip = [](double place) { return std::ceil(place - 0.5 - quad_nudge) - place; };
    return combined(combined(placed, moving(slip(placed.tx), slip(placed.ty))), inverse_of(target.from_world));
}

} // namespace motes::capi
