// Draws with Allegro 5.2 and its primitives addon. Link the target motes::allegro5.
//
// Each DrawCall is one al_draw_indexed_prim, or one for each 16,384 rectangles. The target bitmap, its transform, its
// clipping rectangle and the shader apply as to any drawing. On a memory bitmap, where Allegro's triangles are neither
// exact nor quick, it draws with a Canvas instead.
//
// Where a bitmap of the game's will not do, it draws the sprite's image, or reads the bitmap back if there is none.
// That is for a blur, a merge, a bloom or a distortion; for straight alpha that multiplies or screens, or has the
// linear filter or `additive`; and on a memory bitmap. A bitmap is read once for each sprite, so what the game later
// draws on it does not show in those.
//
// What it cannot do:
// - Keep blended colours inside a palette. That takes an indexed Canvas.
// - Change the filter of one of the game's bitmaps. Make it with the flags that its effects want.
// - Draw on a memory bitmap under a transform. Move and zoom the View instead.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <functional>
#include <memory>
#include <string>

struct ALLEGRO_BITMAP;
struct ALLEGRO_SHADER;

namespace motes {

/// One of the game's bitmaps or sub-bitmaps, for Resources::textures. Allegro premultiplies those that it loads, unless
/// it is told not to. A null one has no size, so an effect that uses it is refused.
Texture allegro5_texture(ALLEGRO_BITMAP* bitmap, bool premultiplied = true);

/// Owns the bitmaps that it makes from images. It may outlive its display, and al_uninstall_system, and draw on what
/// takes their place. The game's shaders do not outlive those, so set its materials again.
class Allegro5Renderer {
public:
    Allegro5Renderer();
    Allegro5Renderer(Allegro5Renderer&&) noexcept;
    Allegro5Renderer& operator=(Allegro5Renderer&&) noexcept;
    ~Allegro5Renderer();

    /// Starts the primitives addon if need be, and leaves Allegro's state as it was. What the game has drawn with
    /// al_hold_bitmap_drawing goes behind. Returns an error for each call that it left out.
    Diagnostics draw(const DrawList& list);
    /// Only a part of the list, as for the game to draw a sprite of its own after.
    Diagnostics draw_slice(const DrawList& list, const Slice& slice);
    /// With the picture of a Blur of the game's own in place of its layers. Update the blur with the list first.
    Diagnostics draw(const DrawList& list, const Blur& blur);
    /// Has a shader draw the emitters that name this material, on a display with the programmable pipeline. Their
    /// values are its attribute al_user_attr_0. The game keeps the shader, and a null one is none. Allegro cannot say
    /// which shader is in use, so its default one is after any such emitter.
    void set_material(const std::string& name, ALLEGRO_SHADER* shader);
    /// The log hears of each such error once, however many frames repeat it. At first it is print_diagnostic. Empty it
    /// for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace motes
