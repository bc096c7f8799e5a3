// Draw lists and canvases.
#include "capi/drawing.hpp"

#include "common.hpp"
#include "motes/bake.hpp"

#include <cstring>

namespace motes::capi {
namespace {

static_assert(static_cast<int>(Blend::subtract) == MOTES_BLEND_SUBTRACT &&
              static_cast<int>(MarkKind::ribbons) == MOTES_MARK_RIBBONS &&
              static_cast<int>(Filter::linear) == MOTES_FILTER_LINEAR &&
              static_cast<int>(PixelFormat::bgr565) == MOTES_FORMAT_BGR565);
static_assert(static_cast<int>(Sort::particles) == MOTES_SORT_PARTICLES &&
              static_cast<int>(GpuShader::mark_geometry) == MOTES_SHADER_MARK_GEOMETRY && sizeof(GpuMark) == 28);
static_assert(sizeof(Vertex) == sizeof(motes_vertex) && offsetof(Vertex, color) == offsetof(motes_vertex, color));

// A batch by its place among those of all the calls, and that of its call.
std::pair<const Batch*, std::size_t> find_batch(std::span<const DrawCall> calls, std::size_t index) {
    for (std::size_t call = 0; call < calls.size(); index -= calls[call++].batches.size()) {
        if (index < calls[call].batches.size()) {
            return {&calls[call].batches[index], call};
        }
    }
    return {nullptr, 0};
}

const char* name_or_null(std::string_view material) {
    return material.empty() ? nullptr : material.data();
}

const float* floats_or_null(std::span<const std::array<float, 4>> values) {
    return values.empty() ? nullptr : values[0].data();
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

View view_of(const motes_view& given) {
    return {{given.center_x, given.center_y},
            given.width,
            given.height,
            given.zoom,
            given.snap,
            given_if(given.has_between_ticks, given.between_ticks),
            static_cast<float>(std::clamp(given.rotation, -1e30, 1e30)),
            !given.no_blur};
}

Selection selection_of(const motes_selection& given) {
    return {given.min_layer, given.max_layer, given_if(given.has_group, Group{given.group}),
            given_if(given.has_instance, Instance{given.instance.id}),
            static_cast<Sort>(checked(given.sort, MOTES_SORT_PARTICLES, "sort"))};
}

void unpremultiply_each(void* first, std::size_t count, std::size_t stride) {
    auto* const bytes = static_cast<std::byte*>(first);
    // Neighbours are mostly alike: the corners of a rectangle, or the clear pixels of a picture.
    std::uint32_t last = 0;
    Color straight = {0, 0, 0, 0};
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t word = 0;
        std::memcpy(&word, bytes + i * stride, sizeof word);
        if (word != last) {
            last = word;
            motes_color given = {};
            std::memcpy(&given, &word, sizeof given);
            straight = unpremultiply(from_c(given));
        }
        std::memcpy(bytes + i * stride, &straight, sizeof straight);
    }
}

Slice slice_of(const motes_slice* slice) {
    const motes_slice given = or_defaults(slice, MOTES_SLICE_INIT);
    return {given_if(given.has_after, given.after), given_if(given.has_up_to, given.up_to), given.min_layer,
            given.max_layer};
}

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
        target->clear();
        worlds().use(world.id)->draw(view_of(or_defaults(view, MOTES_VIEW_INIT)), *target->own,
                                     selection_of(or_defaults(selection, MOTES_SELECTION_INIT)));
    });
}

void motes_world_draw_instances(motes_world world, const motes_view* view, motes_draw_list list,
                                const motes_instance* instances, size_t count) {
    static_assert(sizeof(Instance) == sizeof(motes_instance));
    guarded(__func__, [&] {
        const auto target = lists().use(list.id);
        target->clear();
        worlds().use(world.id)->draw_instances(
            view_of(or_defaults(view, MOTES_VIEW_INIT)), *target->own,
            needed(reinterpret_cast<const Instance*>(instances), count, "instances"));
    });
}

void motes_draw_list_compose(motes_draw_list list, motes_draw_list composed, const motes_slice* slice,
                             const motes_compose_def* def) {
    guarded(__func__, [&] {
        if (list.id == composed.id) {
            throw BadCall{"got the same list twice"};
        }
        const auto from = lists().use(list.id);
        const auto to = lists().use(composed.id);
        const motes_compose_def given = or_defaults(def, MOTES_COMPOSE_DEF_INIT);
        if (!from->lent) {
            from->lent = {std::make_shared<std::shared_ptr<DrawList>>(from->own), from->own.get()};
        }
        if (!to->compositor) {
            to->compositor.emplace(CompositorDef{.log = report});
        }
        to->clear();
        to->composed = to->compositor->compose(
            *from->own, {slice_of(slice), given.is_opaque, given_if(given.has_time, given.time)});
        to->source = from->lent;
    });
}

void motes_draw_list_clear_trails(motes_draw_list composed) {
    guarded(__func__, [&] {
        const auto it = lists().use(composed.id);
        it->source.reset();
        it->compositor.reset();
    });
}

bool motes_effect_interacts(motes_effect effect) {
    return guarded(__func__, [&] { return effects().get(effect.id).effect.interacts(); });
}

double motes_effect_get_blur_lead_in(motes_effect effect) {
    return guarded(__func__, [&] { return effects().get(effect.id).effect.blur_lead_in(); });
}

bool motes_effect_has_passes(motes_effect effect) {
    return guarded(__func__, [&] { return effects().get(effect.id).effect.has_passes(); });
}

const motes_draw_call* motes_draw_list_get_call(motes_draw_list list, size_t call) {
    return guarded(__func__, [&]() -> const motes_draw_call* {
        const auto it = lists().use(list.id);
        const auto [marks, calls] = it->contents();
        if (call >= calls.size()) {
            return nullptr;
        }
        const DrawCall& source = calls[call];
        motes_draw_call& shown = it->call.shown;
        shown = {};
        shown.blend = static_cast<motes_blend>(source.blend);
        shown.filter = static_cast<motes_filter>(source.filter);
        shown.sprite = it->call.describe(source.sprite.get());
        shown.material = name_or_null(source.material);
        shown.distorts = !source.distortion.empty();
        shown.has_only_quads = !shown.distorts;
        for (const Batch& batch : source.batches) {
            shown.mark_count += batch.size();
            shown.has_only_quads &= batch.kind == MarkKind::quads;
            shown.adds_light |= batch.adds_light;
            shown.lacks_pixels |= detail::lacks_pixels(batch);
        }
        return &shown;
    });
}

const motes_triangles* motes_draw_list_get_triangles(motes_draw_list list, size_t call) {
    return guarded(__func__, [&]() -> const motes_triangles* {
        const auto it = lists().use(list.id);
        const auto [marks, calls] = it->contents();
        if (call >= calls.size()) {
            return nullptr;
        }
        const DrawCall& source = calls[call];
        Mesh& mesh = it->meshes[call];
        auto& description = it->triangles[call];
        if (!mesh.build_call(*marks, source) && !std::exchange(it->has_told_of_triangles, true)) {
            report({Problem::too_large, "there are too many triangles in one draw call, so it has none: draw fewer or "
                                        "smaller circles and streaks"});
        }
        description.shown = {static_cast<motes_blend>(source.blend),
                             static_cast<motes_filter>(source.filter),
                             description.describe(source.sprite.get()),
                             reinterpret_cast<const motes_vertex*>(mesh.vertices().data()),
                             mesh.vertices().size(),
                             mesh.indices().data(),
                             mesh.indices().size(),
                             name_or_null(source.material),
                             floats_or_null(mesh.values()),
                             !source.distortion.empty()};
        return &description.shown;
    });
}

bool motes_fill_quad_indices(uint16_t* indices, size_t rectangle_count) {
    return guarded(__func__, [&] {
        if (rectangle_count > 16384) {
            throw BadCall{"got more than 16384 rectangles"};
        }
        constexpr std::array<std::size_t, 6> corners = {0, 1, 2, 0, 2, 3};
        const std::span<uint16_t> all = needed(indices, 6 * rectangle_count, "indices");
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = static_cast<uint16_t>(i / 6 * 4 + corners[i % 6]);
        }
        return true;
    });
}

bool motes_unpremultiply(motes_color* colors, size_t count, size_t stride) {
    return guarded(__func__, [&] {
        if (stride < sizeof(motes_color)) {
            throw BadCall{"got a stride that is less than a colour's 4 bytes"};
        }
        unpremultiply_each(needed(colors, count, "colors").data(), count, stride);
        return true;
    });
}

bool motes_bleed_edges(motes_color* pixels, int width, int height) {
    return guarded(__func__, [&] {
        if (std::min(width, height) < 1 || std::max(width, height) > 16384) {
            throw BadCall{"got a side that is not from 1 to 16384"};
        }
        const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
        Image image = {width, height, colors_from(pixels, count, "pixels")};
        bleed_edges(image);
        std::copy_n(to_c(image.pixels.data()), count, pixels);
        return true;
    });
}

const motes_gpu_marks* motes_draw_list_get_gpu_marks(motes_draw_list list, size_t call) {
    return guarded(__func__, [&]() -> const motes_gpu_marks* {
        const auto it = lists().use(list.id);
        const auto [marks, calls] = it->contents();
        if (call >= calls.size()) {
            return nullptr;
        }
        const DrawCall& source = calls[call];
        if (!it->gpu_marks.build(*marks, source)) {
            throw std::bad_alloc();
        }
        it->gpu_call.shown = {static_cast<motes_blend>(source.blend),
                              static_cast<motes_filter>(source.filter),
                              it->gpu_call.describe(source.sprite.get()),
                              name_or_null(source.material),
                              !source.distortion.empty(),
                              marks->origin().x,
                              marks->origin().y,
                              marks->zoom(),
                              it->gpu_marks.marks().size() - 1,
                              it->gpu_marks.marks().data(),
                              floats_or_null(it->gpu_marks.values())};
        return &it->gpu_call.shown;
    });
}

const char* motes_gpu_shader_source(motes_gpu_shader shader) {
    return guarded(__func__, [&] {
        return gpu_shader_source(static_cast<GpuShader>(checked(shader, MOTES_SHADER_MARK_GEOMETRY, "shader")));
    });
}

const motes_batch* motes_draw_list_get_batch(motes_draw_list list, size_t index) {
    return guarded(__func__, [&]() -> const motes_batch* {
        const auto it = lists().use(list.id);
        const auto [marks, calls] = it->contents();
        const auto [source, call] = find_batch(calls, index);
        if (source == nullptr) {
            return nullptr;
        }
        auto& description = it->batches[index];
        description.shown = {static_cast<motes_mark_kind>(source->kind),
                             static_cast<motes_blend>(source->blend),
                             static_cast<motes_filter>(source->filter),
                             source->layer,
                             description.describe(source->sprite.get()),
                             marks->origin().x,
                             marks->origin().y,
                             marks->zoom(),
                             source->size(),
                             source->x.data(),
                             source->y.data(),
                             source->tail_x.data(),
                             source->tail_y.data(),
                             source->extent.data(),
                             source->detail.data(),
                             to_c(source->color.data()),
                             source->frame.data(),
                             call,
                             source->ground,
                             name_or_null(source->material),
                             source->values[0].data(),
                             source->values[1].data(),
                             source->values[2].data(),
                             source->values[3].data(),
                             source->adds_light};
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
    guarded(__func__, [&] {
        const auto it = lists().use(list.id);
        const auto [marks, calls] = it->contents();
        marks == it->own ? canvases().use(canvas.id)->draw(*marks)
                         : canvases().use(canvas.id)->draw_calls(*marks, calls);
    });
}

void motes_canvas_draw_slice(motes_canvas canvas, motes_draw_list list, const motes_slice* slice) {
    guarded(__func__,
            [&] { canvases().use(canvas.id)->draw_slice(*lists().use(list.id)->contents().marks, slice_of(slice)); });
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
