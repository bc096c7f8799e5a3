// Draw lists and canvases.
#include "capi/drawing.hpp"

namespace motes::capi {
namespace {

static_assert(static_cast<int>(Blend::subtract) == MOTES_BLEND_SUBTRACT &&
              static_cast<int>(MarkKind::ribbons) == MOTES_MARK_RIBBONS &&
              static_cast<int>(Filter::linear) == MOTES_FILTER_LINEAR &&
              static_cast<int>(PixelFormat::bgr565) == MOTES_FORMAT_BGR565);
static_assert(sizeof(Vertex) == sizeof(motes_vertex) && offsetof(Vertex, color) == offsetof(motes_vertex, color));

View view_of(const motes_view& given) {
    return {{given.center_x, given.center_y},
            given.width,
            given.height,
            given.zoom,
            given.snap,
            given_if(given.has_between_ticks, given.between_ticks)};
}

Selection selection_of(const motes_selection& given) {
    return {given.min_layer, given.max_layer, given_if(given.has_group, Group{given.group}),
            given_if(given.has_instance, Instance{given.instance.id})};
}

std::size_t call_of(const DrawList& list, const Batch& batch) {
    const auto is_earlier = [&](const DrawCall& call) { return &call.batches.back() < &batch; };
    return static_cast<std::size_t>(std::partition_point(list.calls().begin(), list.calls().end(), is_earlier) -
                                    list.calls().begin());
}

CanvasDef canvas_def(const motes_canvas_def& given) {
    return {.width = given.width,
            .height = given.height,
            .format = static_cast<PixelFormat>(checked(given.format, MOTES_FORMAT_BGR565, "pixel format")),
            .palette = colors_from(given.palette, given.palette_count, "palette"),
            .pixels = given.pixels,
            .pitch = given.pitch,
            .dither = given.dither,
            .parallel_for = parallel_for_of(given),
            .log = report};
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_draw_list motes_draw_list_create() {
    return guarded(__func__, [] { return motes_draw_list{lists().add({})}; });
}

void motes_draw_list_destroy(motes_draw_list list) {
    guarded(__func__, [&] { lists().remove(list.id); });
}

void motes_world_draw(motes_world world, const motes_view* view, motes_draw_list list,
                      const motes_selection* selection) {
    guarded(__func__, [&] {
        const auto target = lists().use(list.id);
        target->marks.clear();
        worlds().use(world.id)->draw(view_of(or_defaults(view, MOTES_VIEW_INIT)), target->marks,
                                     selection_of(or_defaults(selection, MOTES_SELECTION_INIT)));
    });
}

const motes_triangles* motes_draw_list_get_triangles(motes_draw_list list, size_t call) {
    return guarded(__func__, [&]() -> const motes_triangles* {
        const auto it = lists().use(list.id);
        if (call >= it->marks.calls().size()) {
            return nullptr;
        }
        const DrawCall& source = it->marks.calls()[call];
        Mesh& mesh = it->meshes[call];
        auto& description = it->calls[call];
        if (!mesh.build(it->marks, source.batches) && !std::exchange(it->has_told_of_triangles, true)) {
            report({Problem::too_large, "there are too many triangles in one draw call, so it has none: draw fewer or "
                                        "smaller circles and streaks"});
        }
        description.shown = {static_cast<motes_blend>(source.blend),
                             static_cast<motes_filter>(source.filter),
                             description.describe(source.sprite.get()),
                             reinterpret_cast<const motes_vertex*>(mesh.vertices().data()),
                             mesh.vertices().size(),
                             mesh.indices().data(),
                             mesh.indices().size()};
        return &description.shown;
    });
}

const motes_batch* motes_draw_list_get_batch(motes_draw_list list, size_t index) {
    return guarded(__func__, [&]() -> const motes_batch* {
        const auto it = lists().use(list.id);
        if (index >= it->marks.batches().size()) {
            return nullptr;
        }
        const Batch& source = it->marks.batches()[index];
        auto& description = it->batches[index];
        description.shown = {static_cast<motes_mark_kind>(source.kind),
                             static_cast<motes_blend>(source.blend),
                             static_cast<motes_filter>(source.filter),
                             source.layer,
                             description.describe(source.sprite.get()),
                             it->marks.origin().x,
                             it->marks.origin().y,
                             it->marks.zoom(),
                             source.size(),
                             source.x.data(),
                             source.y.data(),
                             source.tail_x.data(),
                             source.tail_y.data(),
                             source.extent.data(),
                             source.detail.data(),
                             to_c(source.color.data()),
                             source.frame.data(),
                             call_of(it->marks, source)};
        return &description.shown;
    });
}

motes_canvas motes_canvas_create(const motes_canvas_def* def) {
    return guarded(__func__, [&] {
        Result<Canvas> made = Canvas::create(canvas_def(or_defaults(def, MOTES_CANVAS_DEF_INIT)));
        return motes_canvas{succeeded(made) ? canvases().add(std::move(made.value())) : 0};
    });
}

void motes_canvas_destroy(motes_canvas canvas) {
    guarded(__func__, [&] { canvases().remove(canvas.id); });
}

void motes_canvas_set_clip(motes_canvas canvas, motes_region clip) {
    guarded(__func__, [&] { canvases().use(canvas.id)->set_clip({clip.x, clip.y, clip.width, clip.height}); });
}

void motes_canvas_clear(motes_canvas canvas, motes_color color) {
    guarded(__func__, [&] { canvases().use(canvas.id)->clear(from_c(color)); });
}

void motes_canvas_draw(motes_canvas canvas, motes_draw_list list) {
    guarded(__func__, [&] { canvases().use(canvas.id)->draw(lists().use(list.id)->marks); });
}

uint8_t* motes_canvas_get_row(motes_canvas canvas, int y) {
    return guarded(__func__, [&] {
        const auto it = canvases().use(canvas.id);
        return y >= 0 && y < it->height() ? it->row(y) : nullptr;
    });
}

bool motes_canvas_to_image(motes_canvas canvas, motes_color* pixels, size_t capacity) {
    return guarded(__func__, [&] {
        const Image image = canvases().use(canvas.id)->to_image();
        if (capacity < image.pixels.size()) {
            throw BadCall{"got too little room for the picture"};
        }
        std::copy_n(to_c(image.pixels.data()), image.pixels.size(), needed(pixels, "pixels"));
        return true;
    });
}
