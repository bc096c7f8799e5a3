#include "raster/canvas/draw_batch.hpp"

#include "raster/canvas/painter.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/draw_batch.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/stamp_boxes-inl.hpp"
#include "raster/canvas/stamp_dots-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void draw_marks(const Surface& surface, const Batch& batch, Painter& painter) {
    const bool has_short_offsets = std::abs(surface.pitch) <= std::numeric_limits<std::int32_t>::max() / surface.height;
    const bool has_pen =
        surface.is_indexed() ? painter.blender().only_sets_indices() && !batch.sprite : batch.filter == Filter::nearest;
    if (has_pen && has_short_offsets && painter.projection().is_one_to_one()) {
        const bool is_dotted = batch.kind == MarkKind::pixels || batch.kind == MarkKind::streaks;
        (is_dotted ? stamp_dots : stamp_boxes)(Window(surface, painter.visible()), batch, painter);
        return;
    }
    Found chosen;
    for (std::size_t next = 0; next < batch.size();) {
        for (const std::int32_t i :
             std::span(chosen).first(find_visible_marks(batch, next, painter.visible(), chosen))) {
            painter.draw_mark(static_cast<std::size_t>(i));
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void draw_batch(Surface& surface, const Batch& batch, Vec2 origin, float zoom) {
    assert(!surface.is_16_bit());
    if (batch.sprite && batch.sprite->image.pixels.empty()) {
        return;
    }
    for_each_part_on_its_grid(batch, origin, zoom, [&](const Batch& part, Vec2 own_origin, float own_zoom) {
        Painter painter(surface, part, own_origin, own_zoom);
        if (part.kind == MarkKind::ribbons) {
            painter.draw_ribbons();
        } else {
            MOTES_FOR_TARGET(draw_marks, surface.target)(surface, part, painter);
        }
    });
}

} // namespace motes::detail
#endif
