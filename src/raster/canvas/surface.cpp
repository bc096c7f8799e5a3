#include "raster/canvas/surface.hpp"

#include "base/list_facts.hpp"

#include <cmath>

namespace motes::detail {

std::array<std::int64_t, 2> world_shift(const DrawList& list, Vec2 camera) {
    const auto along = [&](double center, float origin) {
        return static_cast<std::int64_t>(std::floor(center * list.zoom() - origin + 0.5));
    };
    const auto [x, y] = DrawListAccess::facts(list).shifted;
    return {along(camera.x + x, list.origin().x), along(camera.y + y, list.origin().y)};
}

} // namespace motes::detail
