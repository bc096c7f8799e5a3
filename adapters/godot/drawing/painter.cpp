#include "godot/drawing/painter.hpp"

namespace motes::godot {
namespace {

// Godot sorts whole items by y, and each costs a draw call. One holds so many rows of pixels.
constexpr float band_height = 4;

// To measure more marks than this would take longer than Godot does to try every light on them.
constexpr std::size_t most_marks_measured = 4096;

// In the view's pixels. Whole numbers are what a compiler will compare several at a time.
Rect bounds_of(const DrawList& list, const DrawCall& call) {
    const Rect view = {{}, {static_cast<float>(list.width()), static_cast<float>(list.height())}};
    std::array least = {INT_MAX, INT_MAX};
    std::array most = {INT_MIN, INT_MIN};
    const auto hold = [&](std::size_t axis, std::span<const float> places) {
        auto [low, high] = std::array{least[axis], most[axis]};
        for (const float place : places) {
            low = std::min(low, static_cast<int>(place));
            high = std::max(high, static_cast<int>(place));
        }
        least[axis] = low;
        most[axis] = high;
    };
    std::uint32_t extents = 0;
    for (const Batch& batch : call.batches) {
        if (batch.size() > most_marks_measured) {
            return view;
        }
        hold(0, batch.x);
        hold(0, batch.tail_x);
        hold(1, batch.y);
        hold(1, batch.tail_y);
        for (const std::uint32_t extent : batch.extent) {
            extents |= extent;
        }
    }
    const auto in_view = [&](std::array<int, 2> place) {
        return list.origin() + Vec2{static_cast<float>(place[0]), static_cast<float>(place[1])} * list.zoom();
    };
    const float reach = 0.71F * static_cast<float>(std::max(extents & 0xFFFFU, extents >> 16U)) / 16 + 2;
    return Rect::between(in_view(least), in_view(most)).grown(reach * list.zoom() + 1).within(view);
}

Rect bounds_of(std::span<const Vertex> vertices) {
    Rect bounds = {{vertices[0].x, vertices[0].y}, {}};
    for (const Vertex& vertex : vertices) {
        bounds = bounds.joined({{vertex.x, vertex.y}, {}});
    }
    return bounds;
}

Shader shader_for(Blend blend, const Style& style) {
    const Shader adding = style.is_unshaded ? Shader::add_unshaded : Shader::add;
    switch (blend) {
    case Blend::add: return adding;
    case Blend::subtract: return style.is_unshaded ? Shader::subtract_unshaded : Shader::subtract;
    case Blend::multiply: return Shader::multiply;
    case Blend::screen: return style.backdrop == Backdrop::opaque ? Shader::multiply_by_negative : adding;
    case Blend::normal: break;
    }
    return style.is_unshaded ? Shader::cover_unshaded : Shader::cover;
}

Rid material_for(const DrawCall& call, const Style& style) {
    const Object named = call.material.empty() ? Object() : style.named_materials->get(call.material).object();
    return named.is("Material") ? named.call("get_rid").as<Rid>() : style.material;
}

} // namespace

void Painter::paint(const Style& style, bool keeps_trails) {
    Compositor& compositor = !keeps_trails ? studio_.compositor : compositor_ ? *compositor_ : compositor_.emplace();
    const DrawList& list = studio_.list;
    ComposeOptions options = {.is_opaque = style.backdrop == Backdrop::opaque && style.material == Rid()};
    const auto paint_slice = [&](float ground) {
        for (const DrawCall& call : compositor.compose(list, options)) {
            paint_call(call, style, ground);
        }
    };
    float ground = 0;
    for (const Batch& batch : style.is_sorted ? list.batches() : std::span<const Batch>()) {
        const float top = std::floor((list.camera().y + batch.ground) / band_height) * band_height;
        if (options.slice.after != top + band_height - 1) {
            ground = top + band_height / 2;
            options.slice.up_to = top + band_height - 1;
            paint_slice(ground);
            options.slice.after = std::exchange(options.slice.up_to, std::nullopt);
        }
    }
    // Of a sorted list this is only the trail of a blur whose particles have gone.
    paint_slice(style.is_sorted && list.batches().empty() ? style.to_node.inverse().origin.y : ground);
    compositor.release_calls();
}

// An item is sorted by its origin, so that is put at `ground`.
void Painter::paint_call(const DrawCall& call, const Style& style, float ground) {
    const DrawList& list = studio_.list;
    const float pixel = 1 / list.zoom();
    const Vec2 corner = list.camera() - list.origin() * pixel;
    const Transform from_view = {{pixel, 0}, {0, pixel}, corner - Vec2{0, ground}};
    const bool distorts = !call.distortion.empty();
    Placing placing = {style.to_node * Transform{.origin = {0, ground}},
                       from_view * (distorts ? bounds_of(call.distortion) : bounds_of(list, call)), style.inheritance};
    if (const Rid material = material_for(call, style); distorts || material != Rid()) {
        if ((distorts && style.backdrop == Backdrop::group) || !studio_.mesh.build_call(list, call)) {
            return;
        }
        distorts ? next_item(placing).show_distortion(call, {list.width(), list.height()}, from_view)
                 : next_item(placing).show_triangles(call, material, style.uniforms, from_view);
        return;
    }
    if (!style.is_sorted) { // The shader needs no transform, so the item can keep the one that it has.
        placing = {{}, placing.transform * placing.bounds, style.inheritance};
    }
    const Shader shader = shader_for(call.blend, style);
    const int flags = (call.filter == Filter::nearest ? nearest_flag : 0) | (style.is_local ? local_flag : 0);
    if (shader == Shader::multiply_by_negative) {
        next_item(placing).show_negative(placing.bounds);
    }
    next_item(placing).show_marks(call, shader,
                                  {.zoom = list.zoom(),
                                   .flags = static_cast<float>(flags),
                                   .origin = list.origin(),
                                   .corner = style.is_local ? from_view.origin : corner});
    if (shader == Shader::multiply_by_negative) {
        next_item(placing).show_negative(placing.bounds);
    }
}

Item& Painter::next_item(const Placing& placing) {
    if (used_ == items_.size()) {
        items_.push_back(std::make_unique<Item>(studio_, parent_, static_cast<int>(used_)));
    }
    Item& item = *items_[used_++];
    item.place(placing);
    return item;
}

void Painter::finish() {
    for (std::size_t i = std::exchange(used_, 0); i < items_.size(); ++i) {
        items_[i]->hide();
    }
}

} // namespace motes::godot
