#include "godot/weather.hpp"

namespace motes::godot {
namespace {

// A view that is zoomed further out than this repeats its parts.
constexpr float most_parts_across = 4;

// An axis that does not wrap is infinite.
Vec2 colliding_tile(const Effect& effect) {
    Vec2 tile = {INFINITY, INFINITY};
    for (const EmitterDef& emitter : effect.emitters()) {
        if (emitter.collision && emitter.space == Space::world) {
            tile = {std::min(tile.x, emitter.wrap.width.value_or(INFINITY)),
                    std::min(tile.y, emitter.wrap.height.value_or(INFINITY))};
        }
    }
    return tile;
}

} // namespace

std::vector<WeatherPart> weather_parts(const Effect& effect, const Transform& node, std::span<const View> views) {
    const Vec2 tile = colliding_tile(effect);
    std::vector<WeatherPart> parts;
    if (!node.is_sound() || (std::isinf(tile.x) && std::isinf(tile.y))) {
        return parts;
    }
    for (const View& whole : views) {
        const auto count_for = [&](int pixels, float side) {
            const float tiles = static_cast<float>(pixels) / whole.zoom / (side * node.scale());
            return static_cast<int>(std::clamp(std::ceil(tiles - 0.02F), 1.0F, most_parts_across)); // It has a margin.
        };
        const int columns = count_for(whole.width, tile.x);
        const int rows = count_for(whole.height, tile.y);
        for (int i = 0; i < columns * rows; ++i) {
            View view = whole;
            view.width = (whole.width + columns - 1) / columns;
            view.height = (whole.height + rows - 1) / rows;
            const auto from_center = [&](int index, int count, int pixels) {
                return static_cast<float>((2 * index + 1 - count) * pixels) / (2 * whole.zoom);
            };
            view.center = whole.center + Vec2{from_center(i % columns, columns, view.width),
                                              from_center(i / columns, rows, view.height)};
            parts.push_back({view,
                             {std::isinf(tile.x) ? node.origin.x : view.center.x,
                              std::isinf(tile.y) ? node.origin.y : view.center.y}});
        }
    }
    return parts;
}

} // namespace motes::godot
