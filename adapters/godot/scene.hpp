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

inline bool is_in_editor() {
    return Object::singleton("Engine").call("is_editor_hint").as<bool>();
}

} // namespace motes::godot
