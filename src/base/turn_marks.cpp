#include "base/turn_marks.hpp"

#include "base/exact.hpp"
#include "base/mark_bits.hpp"

namespace motes::detail {

void turn_marks(const Batch& batch, float degrees, Vec2 pivot) {
    const SinCos turn = sin_cos(degrees);
    const auto sin = static_cast<float>(turn.sin);
    const auto cos = static_cast<float>(turn.cos);
    const bool is_on_grid = batch.kind != MarkKind::quads && batch.kind != MarkKind::ribbons;
    const auto turn_places = [&](std::span<const float> xs, std::span<const float> ys) {
        auto* const x = const_cast<float*>(xs.data());
        auto* const y = const_cast<float*>(ys.data());
        for (std::size_t i = 0; i < xs.size(); ++i) {
            // A mark on the grid is centred on its pixel, or on that pixel's corner if it is an even number across.
            const std::uint32_t size = ((batch.extent[i] & low_field) + 8) / 16;
            const float middle = is_on_grid && (size % 2 == 1 || size == 0) ? 0.5F : 0;
            const Vec2 from = {x[i] + middle - pivot.x, y[i] + middle - pivot.y};
            const Vec2 to = {pivot.x + (from.x * cos - from.y * sin), pivot.y + (from.x * sin + from.y * cos)};
            x[i] = is_on_grid ? std::floor(to.x + (0.5F - middle)) : to.x;
            y[i] = is_on_grid ? std::floor(to.y + (0.5F - middle)) : to.y;
        }
    };
    turn_places(batch.x, batch.y);
    turn_places(batch.tail_x, batch.tail_y);
    if (batch.kind == MarkKind::quads) {
        const auto angle = static_cast<std::uint32_t>(std::llround(double{degrees} / 360 * 65536));
        for (std::uint32_t& detail : std::span(const_cast<std::uint32_t*>(batch.detail.data()), batch.size())) {
            detail = (detail & ~low_field) | ((detail + angle) & low_field);
        }
    }
}

} // namespace motes::detail
