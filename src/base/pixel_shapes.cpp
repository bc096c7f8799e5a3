#include "base/pixel_shapes.hpp"

#include "base/exact.hpp"

namespace motes::detail {

Cells cells_in_view(const Cells& target, Vec2 origin, float zoom) {
    const auto cell = [&](std::int64_t edge, float start) {
        return (static_cast<double>(edge) - static_cast<double>(start)) / zoom;
    };
    const auto down = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    const auto up = [](double value) { return static_cast<std::int64_t>(std::ceil(value)); };
    return {down(cell(target.left, origin.x)), down(cell(target.top, origin.y)), up(cell(target.right, origin.x)),
            up(cell(target.bottom, origin.y))};
}

Quad quad_of(const Mark& mark) {
    const SinCos turn = sin_cos(mark.rotation);
    return {mark.position.x, mark.position.y, mark.width, mark.height, turn.cos, turn.sin};
}

Quad thick_streak_quad(const Mark& streak) {
    const int thickness = rounded_width(streak);
    const double dx = static_cast<double>(streak.position.x) - streak.tail.x;
    const double dy = static_cast<double>(streak.position.y) - streak.tail.y;
    const double length = std::sqrt(dx * dx + dy * dy);
    // Each end is a square of the line's thickness, placed on the grid as a square particle would be.
    const double centre = thickness % 2 == 0 ? 0 : 0.5;
    return {streak.tail.x + dx / 2 + centre, streak.tail.y + dy / 2 + centre, length + thickness,
            static_cast<double>(thickness),  length > 0 ? dx / length : 1,    length > 0 ? dy / length : 0};
}

} // namespace motes::detail
