#include "draw/ribbon_ends.hpp"

#include <cmath>

namespace motes::detail {
namespace {

Vec2 leaving(const RibbonPoints& points, std::size_t point) {
    return {points.leaving_x[point], points.leaving_y[point]};
}

void set_leaving(const RibbonPoints& points, std::size_t point, Vec2 direction) {
    points.leaving_x[point] = direction.x;
    points.leaving_y[point] = direction.y;
}

void set_arriving(const RibbonPoints& points, std::size_t point, Vec2 direction) {
    points.arriving_x[point] = direction.x;
    points.arriving_y[point] = direction.y;
}

} // namespace

bool is_near(const RibbonPoints& points, RibbonSpan ribbon) {
    bool are_near = true;
    for (std::size_t i = ribbon.first; i < ribbon.first + ribbon.count; ++i) {
        are_near &= std::abs(points.x[i]) + std::abs(points.y[i]) < farthest_mark / 2;
    }
    return are_near;
}

// It can be wholly past only an edge that its last point is past.
bool may_be_in_view(const RibbonPoints& points, RibbonSpan ribbon, Vec2 sees) {
    const float* const widths = points.width + ribbon.first;
    const auto is_past = [&](const float* places, float edge) {
        const float side = std::copysign(1.0F, places[ribbon.count - 1]);
        std::size_t left = ribbon.count;
        while (left > 0 && side * places[left - 1] - widths[left - 1] > edge) {
            --left;
        }
        return left == 0;
    };
    return !is_past(points.x + ribbon.first, sees.x) && !is_past(points.y + ribbon.first, sees.y);
}

// Points that lie together take their directions from the nearest steps that have one. At an open end, where there is a
// step on one side only, that one serves for both.
bool mend_directions(const RibbonPoints& points, RibbonSpan ribbon, std::span<const std::uint32_t> short_steps,
                     bool is_closed) {
    if (short_steps.size() + 1 == ribbon.count) {
        return false;
    }
    const std::size_t first = ribbon.first;
    const std::size_t last = first + ribbon.count - 1;
    // The first and the last of the steps that have a direction.
    std::size_t opening = first;
    for (; !short_steps.empty() && short_steps.front() == opening; ++opening) {
        short_steps = short_steps.subspan(1);
    }
    std::size_t closing = last - 1;
    for (; !short_steps.empty() && short_steps.back() == closing; --closing) {
        short_steps = short_steps.first(short_steps.size() - 1);
    }
    for (const std::uint32_t step : short_steps) {
        set_arriving(points, step + 1, {points.arriving_x[step], points.arriving_y[step]});
    }
    for (std::size_t k = short_steps.size(); k-- > 0;) {
        set_leaving(points, short_steps[k], leaving(points, short_steps[k] + 1));
    }
    const Vec2 out = leaving(points, opening);
    const Vec2 in = leaving(points, closing);
    for (std::size_t point = first; point <= opening; ++point) {
        set_arriving(points, point, is_closed ? in : out);
        set_leaving(points, point, out);
    }
    for (std::size_t point = closing + 1; point <= last; ++point) {
        set_arriving(points, point, in);
        set_leaving(points, point, is_closed ? out : in);
    }
    return true;
}

} // namespace motes::detail
