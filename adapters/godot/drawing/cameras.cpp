#include "godot/drawing/cameras.hpp"

namespace motes::godot {
namespace {

// A particle would be drawn twice only if it were as large as this.
constexpr float least_gap = 1024;
constexpr float longest_side = 99000;

Rect area_of(const View& view) {
    const Vec2 size = Vec2{static_cast<float>(view.width), static_cast<float>(view.height)} * (1 / view.zoom);
    return {view.center - size * 0.5F, size};
}

// It has a margin, since the list's camera is on a whole pixel.
View view_of(const Rect& area, float zoom) {
    const Vec2 size = area.grown(2).size;
    zoom = std::clamp(std::min(zoom, longest_side / std::max(size.x, size.y)), 1 / 1024.0F, 1024.0F);
    const auto pixels = [&](float side) { return 2 * static_cast<int>(std::min(side * zoom, longest_side) / 2) + 4; };
    return {.center = area.center(), .width = pixels(size.x), .height = pixels(size.y), .zoom = zoom};
}

} // namespace

void find_views(std::span<const Sight> sights, const Transform& space, std::vector<View>& views) {
    views.clear();
    for (const Sight& sight : sights) {
        const Transform to_target = sight.to_target * space;
        if (!to_target.is_sound()) {
            continue;
        }
        Rect area = to_target.inverse() * Rect{{}, sight.target_size};
        // A camera that only turns must not be taken for one that is zoomed out.
        float zoom = std::round(std::max(length_of(to_target.x), length_of(to_target.y)) * 4096) / 4096;
        const auto is_near = [&](const View& view) { return !area_of(view).grown(least_gap).within(area).is_empty(); };
        for (auto other = views.end(); (other = std::ranges::find_if(views, is_near)) != views.end();) {
            area = area.joined(area_of(*other));
            zoom = std::max(zoom, other->zoom);
            views.erase(other);
        }
        views.push_back(view_of(area, zoom));
    }
}

ObjectId repeater_above(Object node) {
    while (node.is("CanvasItem") && !node.is("Parallax2D")) {
        node = node.call("get_parent").object();
    }
    return node.is("Parallax2D") && node.call("get_repeat_size").as<Vec2>() != Vec2() ? node.id() : ObjectId();
}

std::vector<Sight> repeated(std::span<const Sight> sights, Object repeater) {
    constexpr int most_times = 32;
    const auto size = repeater.call("get_repeat_size").as<Vec2>();
    const auto space = repeater.call("get_global_transform").as<Transform>();
    const int times = std::min(repeater.call("get_repeat_times").integer(), most_times);
    const int first = -(times / 2);
    std::vector<Sight> all;
    for (const Sight& sight : sights) {
        for (int row = first; row <= first + (size.y != 0 ? times : 0); ++row) {
            for (int column = first; column <= first + (size.x != 0 ? times : 0); ++column) {
                const Vec2 shift =
                    space.turned({size.x * static_cast<float>(column), size.y * static_cast<float>(row)});
                all.push_back({sight.to_target * Transform{.origin = shift}, sight.target_size});
            }
        }
    }
    return all;
}

// Godot keeps no list of the viewports that share a world.
Cameras::Cameras(Object tree) {
    const auto add = [this](const Variant& node) {
        if (node.object().is("Viewport") && std::ranges::find(viewports_, node.object().id()) == viewports_.end()) {
            viewports_.push_back(node.object().id());
        }
    };
    listener_.connect(tree, "node_added", add);
    const Variant root = tree.call("get_root");
    add(root);
    std::ranges::for_each(root.call("find_children", "*", "Viewport", true, false).items(), add);
}

void Cameras::list_viewports() {
    viewports_by_canvas_.clear();
    std::erase_if(viewports_, [](ObjectId id) { return !Object::of(id).call("is_inside_tree").as<bool>(); });
    for (const ObjectId id : viewports_) {
        const Object viewport = Object::of(id);
        if (!viewport.is("Window") || viewport.call("is_visible").as<bool>()) {
            viewports_by_canvas_.emplace(viewport.call("find_world_2d").call("get_canvas").as<Rid>().id, viewport);
        }
    }
}

const Cameras::Canvas& Cameras::of(Rid canvas, Object node) {
    if (canvases_.empty()) {
        list_viewports();
    }
    const auto [place, is_new] = canvases_.try_emplace(canvas.id);
    Canvas& found = place->second;
    if (!is_new) {
        return found;
    }
    const auto add = [&](Object viewport, const Variant& to_viewport) {
        const auto stretch = viewport.call("get_stretch_transform").as<Transform>();
        found.sights.push_back(
            {stretch * viewport.call("get_global_canvas_transform").as<Transform>() * to_viewport.as<Transform>(),
             stretch.turned(viewport.call("get_visible_rect").as<Rect>().size)});
        found.is_transparent = found.is_transparent || viewport.call("has_transparent_background").as<bool>();
        found.snaps_nodes = found.snaps_nodes || viewport.call("is_snap_2d_transforms_to_pixel_enabled").as<bool>();
    };
    for (auto [it, end] = viewports_by_canvas_.equal_range(canvas.id); it != end; ++it) {
        add(it->second, it->second.call("get_canvas_transform"));
    }
    if (found.sights.empty()) { // It is a CanvasLayer's.
        const Object custom = node.call("get_canvas_layer_node").call("get_custom_viewport").object();
        add(custom ? custom : node.call("get_viewport").object(), node.call("get_canvas_transform"));
    }
    find_views(found.sights, {}, found.views);
    return found;
}

} // namespace motes::godot
