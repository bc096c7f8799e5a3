// Showing a node's particles on its canvas.
#pragma once

#include "godot/drawing/item.hpp"

namespace motes::godot {

/// What is behind the particles.
enum class Backdrop : std::uint8_t {
    opaque,
    transparent, ///< Its alpha matters.
    group,       ///< It does, and Godot is using the buffer through which the target could be read.
};

/// How a node is drawn in one frame.
struct Style {
    Transform to_node; ///< From the particles' coordinates.
    bool is_local = false;
    Backdrop backdrop = Backdrop::opaque;
    Inheritance inheritance = {};
    bool is_unshaded = false;
    bool is_sorted = false;
    Rid material = {}; ///< The game's, for all that has none by name.
    Uniforms uniforms = {};
    const Variant* named_materials = nullptr; ///< A dictionary.
};

/// In each frame, paint each list and then finish.
class Painter {
public:
    Painter(Studio& studio, Rid parent) : studio_(studio), parent_(parent) {}

    /// The studio's list.
    void paint(const Style& style, bool keeps_trails);
    /// Hides what is left of the frame before.
    void finish();

private:
    void paint_call(const DrawCall& call, const Style& style, float ground);
    Item& next_item(const Placing& placing);

    Studio& studio_;
    Rid parent_;
    std::optional<Compositor> compositor_;
    std::vector<std::unique_ptr<Item>> items_;
    std::size_t used_ = 0;
};

} // namespace motes::godot
