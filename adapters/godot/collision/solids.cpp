#include "godot/collision/solids.hpp"

#include "godot/collision/tiles.hpp"
#include "godot/scene.hpp"

namespace motes::godot {
namespace {

constexpr std::size_t microseconds_a_frame = 50;

// A body is not, while its process mode is Disabled.
bool takes_part_in_physics(Object body) {
    return !body.is("PhysicsBody2D") ||
           (body.call("get_collision_layer").as<std::int64_t>() != 0 &&
            Object::singleton("PhysicsServer2D").call("body_get_space", body.call("get_rid")).as<Rid>() != Rid());
}

} // namespace

std::size_t Solids::read_tiles(Object layer) {
    Body& body = bodies_[layer.id()];
    if (!body.listener) {
        body.listener = std::make_unique<Listener>();
        body.listener->connect(layer, "changed", [&body](const Variant&) { body.map_data = "changed"; });
    }
    const bool is_on = layer.call("is_enabled").as<bool>() && layer.call("is_collision_enabled").as<bool>();
    Variant data = is_on ? layer.call("get_tile_map_data_as_array") : Variant::empty(Type::bytes);
    const std::span<const char> bytes = data.cells<char>();
    if (body.map_data != std::string_view(bytes.data(), bytes.size())) {
        body.map_data.assign(bytes.begin(), bytes.end());
        body.outline = outline_of_tiles(layer, bytes);
        body.is_stale = true;
    }
    body.is_listed = true;
    body.tag = static_cast<std::uint64_t>(layer.id());
    return 2 + bytes.size() / 500;
}

std::size_t Solids::read_below(Object node, bool is_named) {
    static const FastMethod shape_is_disabled("CollisionShape2D", "is_disabled", 36873697);
    static const FastMethod polygon_is_disabled("CollisionPolygon2D", "is_disabled", 36873697);
    if (!node || (!is_named && node.is("Area2D"))) {
        return 1;
    }
    std::size_t work = 1;
    if (node.is("TileMapLayer")) {
        work += read_tiles(node);
    } else if (const bool is_shape = node.is("CollisionShape2D"); is_shape || node.is("CollisionPolygon2D")) {
        Body& body = bodies_[node.id()];
        if (Outline outline = outline_of_shape(node); outline != body.outline) {
            body.outline = std::move(outline);
            body.is_stale = true;
        }
        const Object parent = node.call("get_parent").object();
        body.is_listed = takes_part_in_physics(parent);
        body.tag = static_cast<std::uint64_t>((parent.is("CollisionObject2D") ? parent : node).id());
        body.is_disabled = is_shape ? &shape_is_disabled : &polygon_is_disabled;
        work += 2;
    }
    // The layers of a TileMap are internal nodes.
    for (const Variant& child : node.call("get_children", node.is("TileMap")).items()) {
        work += read_below(child.object(), false);
    }
    return work;
}

// With no transform it has no colliders.
void Solids::place(Body& body, World& world, const std::optional<Transform>& transform) {
    if (transform ? !body.is_stale && body.transform == *transform : body.colliders.empty()) {
        return;
    }
    std::vector<ColliderDef> defs = transform ? colliders_of(body.outline, *transform) : std::vector<ColliderDef>();
    for (; body.colliders.size() > defs.size(); body.colliders.pop_back()) {
        world.remove_collider(body.colliders.back());
    }
    for (std::size_t i = 0; i < defs.size(); ++i) {
        defs[i].tag = body.tag;
        if (i == body.colliders.size()) {
            body.colliders.push_back(world.add_collider(defs[i]));
        } else if (!world.set_collider(body.colliders[i], defs[i])) { // It must not go on pointing at old tiles.
            world.remove_collider(body.colliders[i]);
        }
    }
    body.is_stale = !transform;
    body.transform = transform.value_or(Transform());
}

void Solids::update(World& world, Object root, const Transform& from_canvas) {
    if (frames_to_wait_-- == 0) {
        for (auto& [id, body] : bodies_) {
            body.is_listed = false;
        }
        std::size_t work = 0;
        for (const std::string& path : paths_) {
            work += read_below(root.call("get_node_or_null", path).object(), true);
        }
        frames_to_wait_ = work / microseconds_a_frame;
    }
    for (auto entry = bodies_.begin(); entry != bodies_.end();) {
        Body& body = entry->second;
        const Object node = Object::of(entry->first);
        const bool is_there = body.is_listed && node && is_inside_tree(node);
        const bool is_solid = is_there && (body.is_disabled == nullptr || !body.is_disabled->call<bool>(node));
        const Transform transform = is_solid ? from_canvas * global_transform_of(node) : Transform();
        place(body, world, is_solid && transform.is_sound() ? std::optional(transform) : std::nullopt);
        entry = is_there ? std::next(entry) : bodies_.erase(entry);
    }
}

} // namespace motes::godot
