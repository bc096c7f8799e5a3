#include "godot/drawing/item.hpp"

#include "godot/drawing/meshes.hpp"

namespace motes::godot {

Uniforms instance_uniforms_of(Rid item) {
    Uniforms uniforms;
    for (const Variant& uniform : server().call("canvas_item_get_instance_shader_parameter_list", item).items()) {
        const Variant name = uniform.get("name");
        uniforms.emplace_back(name, server().call("canvas_item_get_instance_shader_parameter", item, name));
    }
    return uniforms;
}

Item::Item(Studio& studio, Rid parent, int order)
    : studio_(studio), entry_(studio.sheet.take_entry()), own_material_(server().call("material_create")),
      item_(server().call("canvas_item_create")) {
    constexpr int before_all_children = -(1 << 30);
    server().call("canvas_item_set_parent", item_.get(), parent);
    server().call("canvas_item_set_draw_index", item_.get(), before_all_children + order);
    server().call("canvas_item_set_interpolated", item_.get(), false);
    server().call("canvas_item_set_visibility_layer", item_.get(), std::int64_t{0xFFFFFFFF}); // The node's decides.
}

void Item::place(const Placing& placing) {
    static const FastMethod set_transform("RenderingServer", "canvas_item_set_transform", 1246044741);
    static const FastMethod set_rect("RenderingServer", "canvas_item_set_custom_rect", 1333997032);
    if (change(is_visible_, true)) {
        server().call("canvas_item_set_visible", item_.get(), true);
    }
    if (change(placing_.transform, placing.transform)) {
        set_transform.call<void>(server(), item_.get(), placing.transform);
    }
    // With some room to spare, the bounds are seldom set.
    const float spare = (placing.bounds.size.x + placing.bounds.size.y) / 8;
    if (!placing_.bounds.holds(placing.bounds) || !placing.bounds.grown(3 * spare).holds(placing_.bounds)) {
        placing_.bounds = placing.bounds.grown(spare);
        set_rect.call<void>(server(), item_.get(), true, placing_.bounds);
    }
    if (change(placing_.inheritance, placing.inheritance)) {
        server().call("canvas_item_set_self_modulate", item_.get(), placing.inheritance.self_modulate);
        server().call("canvas_item_set_light_mask", item_.get(), placing.inheritance.light_mask);
    }
}

void Item::hide() {
    if (change(is_visible_, false)) {
        server().call("canvas_item_set_visible", item_.get(), false);
    }
}

void Item::use_material(Rid material) {
    if (change(material_, material)) {
        server().call("canvas_item_set_material", item_.get(), material);
    }
}

void Item::use_shader(Shader shader) {
    use_material(own_material_.get());
    if (change(shader_, shader)) {
        server().call("material_set_shader", own_material_.get(), studio_.shader(shader));
        server().call("material_set_param", own_material_.get(), "marks", studio_.sheet.marks());
        server().call("material_set_param", own_material_.get(), "entries", studio_.sheet.entries());
        server().call("material_set_param", own_material_.get(), "entry", entry_);
    }
}

// Left to itself, Godot copies the target only for the first item that reads it. All of it is copied, since Godot 4.6
// does not put a part through the item's transform.
void Item::copy_target(bool copies) {
    if (change(copies_target_, copies)) {
        server().call("canvas_item_set_copy_to_backbuffer", item_.get(), copies, Rect());
    }
}

bool Item::needs_commands(Rid mesh, Rid texture) {
    if (!change(commands_, std::pair(mesh, texture)) && mesh != Rid()) {
        return false;
    }
    server().call("canvas_item_clear", item_.get());
    return true;
}

void Item::show_marks(const DrawCall& call, Shader shader, const SheetEntry& entry) {
    use_shader(shader);
    copy_target(false);
    Rid image;
    if (call.sprite && call.sprite->is_fleeting) {
        picture_.show(call.sprite->image);
        image = picture_.rid();
    } else if (call.sprite) {
        image = studio_.texture_of(call.sprite, false);
    }
    if (change(image_, image)) {
        server().call("material_set_param", own_material_.get(), "image", image == Rid() ? Variant() : Variant(image));
    }
    const std::size_t count = studio_.sheet.add(entry_, entry, studio_.list, call);
    if (count > quads_.count || 3 * count + 16 < quads_.count) {
        quads_ = studio_.sheet.quads_for(count);
    }
    if (needs_commands(quads_.rid)) {
        server().call(quads_.is_multimesh() ? "canvas_item_add_multimesh" : "canvas_item_add_mesh", item_.get(),
                      quads_.rid);
    }
}

void Item::show_own_mesh(Rid texture) {
    if (needs_commands(mesh_.get(), texture)) {
        server().call("canvas_item_add_mesh", item_.get(), mesh_.get(), Transform(), Rgba(), texture);
    }
}

void Item::show_triangles(const DrawCall& call, Rid material, const Uniforms& uniforms, const Transform& place) {
    use_material(material);
    for (const auto& [name, value] : uniforms) {
        server().call("canvas_item_set_instance_shader_parameter", item_.get(), name, value);
    }
    copy_target(false);
    Rid texture;
    if (call.sprite && call.sprite->is_fleeting) {
        straight_picture_ = make_texture(call.sprite->image, true);
        texture = straight_picture_.get();
    } else if (call.sprite) {
        texture = studio_.texture_of(call.sprite, true);
    }
    if (!mesh_) {
        mesh_ = OwnedRid(server().call("mesh_create"));
    }
    fill_mesh(mesh_.get(), studio_.mesh, place, [](const Vertex& it) { return Vec2{it.u, it.v}; });
    server().call("canvas_item_set_default_texture_filter", item_.get(), call.filter == Filter::nearest ? 1 : 2);
    show_own_mesh(texture);
}

void Item::show_distortion(const DrawCall& call, Size view, const Transform& place) {
    use_shader(Shader::distortion);
    server().call("material_set_param", own_material_.get(), "is_nearest", call.filter == Filter::nearest ? 1.0 : 0.0);
    if (!mesh_) {
        mesh_ = OwnedRid(server().call("mesh_create"));
    }
    fill_mesh(mesh_.get(), studio_.mesh, place, [&](const Vertex& it) {
        return place.turned(
            {it.u * static_cast<float>(view.width) - it.x, it.v * static_cast<float>(view.height) - it.y});
    });
    copy_target(true);
    show_own_mesh({});
}

void Item::show_negative(const Rect& part) {
    use_shader(Shader::negative);
    copy_target(true);
    needs_commands({});
    server().call("canvas_item_add_rect", item_.get(), part, Rgba());
}

} // namespace motes::godot
