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
        body.figure.reshape(outline_of_tiles(layer, bytes), static_cast<std::uint64_t>(layer.id()));
    }
    body.is_listed = true;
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
        const Object parent = node.call("get_parent").object();
        const auto tag = static_cast<std::uint64_t>((parent.is("CollisionObject2D") ? parent : node).id());
        if (std::vector<Piece> pieces = pieces_of_shape(node); pieces != body.pieces || tag != body.tag) {
            body.figure.reshape({convex_pieces_of(pieces)}, tag);
            body.pieces = std::move(pieces);
            body.tag = tag;
        }
        body.is_listed = takes_part_in_physics(parent);
        body.is_disabled = is_shape ? &shape_is_disabled : &polygon_is_disabled;
        work += 2;
    }
    // The layers of a TileMap are internal nodes.
    for (const Variant& child : node.call("get_children", node.is("TileMap")).items()) {
        work += read_below(child.object(), false);
    }
    return work;
}

Track::Move Solids::follow_space(Object space, const Moment& moment) {
    if (!space || !is_inside_tree(space)) {
        const bool was_there = space_.has_value();
        space_.reset();
        return {{}, was_there};
    }
    return (space_ ? *space_ : space_.emplace(space)).follow(space, moment);
}

void Solids::update(World& world, Object root, Object space, const Moment& moment) {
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
    const Track::Move frame = follow_space(space, moment);
    const Transform from_canvas = frame.to.inverse();
    for (auto entry = bodies_.begin(); entry != bodies_.end();) {
        Body& body = entry->second;
        const Object node = Object::of(entry->first);
        const bool is_there = body.is_listed && node && is_inside_tree(node);
        const bool is_solid = is_there && (body.is_disabled == nullptr || !body.is_disabled->call<bool>(node));
        const Track::Move move =
            is_solid ? (body.track ? *body.track : body.track.emplace(node)).follow(node, moment) : Track::Move();
        if (const Transform transform = from_canvas * move.to; is_solid && transform.is_sound()) {
            body.figure.place(world, transform, move.is_jump || frame.is_jump);
        } else {
            body.figure.remove(world);
        }
        if (!is_solid) {
            body.track.reset();
        }
        entry = is_there ? std::next(entry) : bodies_.erase(entry);
    }
}

} // namespace motes::godot
