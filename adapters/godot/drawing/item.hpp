// A canvas item below a node's own, which shows one draw call. Godot sets blending and shaders item by item.
#pragma once

#include "godot/drawing/studio.hpp"

namespace motes::godot {

/// What an item does not inherit from its parent.
struct Inheritance {
    Rgba self_modulate = {};
    std::int64_t light_mask = 1;

    bool operator==(const Inheritance&) const = default;
};

/// Where an item is in one frame.
struct Placing {
    Transform transform; ///< Below the node.
    Rect bounds;         ///< In its own coordinates. Godot culls by these, and chooses its lights.
    Inheritance inheritance;
};

/// The names and values of a canvas item's instance uniforms.
using Uniforms = std::vector<std::pair<Variant, Variant>>;
Uniforms instance_uniforms_of(Rid item);

/// In each frame, place it and then give it something to show; or hide it.
class Item {
public:
    /// `order` is its place among the node's items, which all come before the node's children.
    Item(Studio& studio, Rid parent, int order);
    Item(const Item&) = delete;
    ~Item() { studio_.sheet.give_back(entry_); }

    void place(const Placing& placing);
    void hide();

    /// The call is of the studio's list.
    void show_marks(const DrawCall& call, Shader shader, const SheetEntry& entry);
    /// Of the studio's Mesh, for a material of the game's. `place` takes the view's pixels to its coordinates.
    void show_triangles(const DrawCall& call, Rid material, const Uniforms& uniforms, const Transform& place);
    /// Of the studio's Mesh too.
    void show_distortion(const DrawCall& call, Size view, const Transform& place);
    /// Of what is behind that part of it.
    void show_negative(const Rect& part);

private:
    void use_material(Rid material);
    void use_shader(Shader shader);
    void copy_target(bool copies);
    /// Clears its commands, unless they are already those of that mesh and texture.
    bool needs_commands(Rid mesh, Rid texture = {});
    void show_own_mesh(Rid texture);

    Studio& studio_;
    int entry_;
    LiveTexture picture_; // For a sprite that is fleeting.
    OwnedRid straight_picture_;
    OwnedRid mesh_;
    OwnedRid own_material_;
    OwnedRid item_;

    // What the server was last told.
    Placing placing_ = {};
    bool is_visible_ = true;
    bool copies_target_ = false;
    Rid material_;
    Shader shader_ = Shader::count;
    Rid image_;
    Quads quads_;
    std::pair<Rid, Rid> commands_;
};

} // namespace motes::godot
