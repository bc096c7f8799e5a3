// Reading Godot's nodes.
#pragma once

#include "godot/binding/variant.hpp"

namespace motes::godot {

inline bool is_inside_tree(Object node) {
    static const FastMethod method("Node", "is_inside_tree", 36873697);
    return method.call<bool>(node);
}

inline Transform global_transform_of(Object item) {
    static const FastMethod method("CanvasItem", "get_global_transform", 3814499831);
    return method.call<Transform>(item);
}

/// Where Godot shows an item that goes from one global transform to another in a physics tick. It has no getter for
/// that.
inline Transform shown_between(Object item, const Transform& from, const Transform& to, float share) {
    static const FastMethod is_interpolated("Node", "is_physics_interpolated", 36873697);
    if (to == from || !is_interpolated.call<bool>(item)) {
        return to;
    }
    if (to.x == from.x && to.y == from.y) {
        return {to.x, to.y, from.origin + (to.origin - from.origin) * share};
    }
    return to.determinant() * from.determinant() > 0
               ? Variant(from).call("interpolate_with", to, double{share}).as<Transform>()
               : to;
}

inline std::int64_t physics_ticks() {
    return Object::singleton("Engine").call("get_physics_frames").as<std::int64_t>();
}

inline bool is_in_editor() {
    return Object::singleton("Engine").call("is_editor_hint").as<bool>();
}

} // namespace motes::godot
