// Draws with an SDL_Renderer, from SDL 2.0.18 on. Link the target motes::sdl2.
//
// Each DrawCall is one SDL_RenderGeometryRaw. The renderer's target, viewport, clip and scale apply as to any drawing.
//
// Where a texture of the game's will not do, it draws the sprite's image, or reads the texture back if there is none.
// That is for a blur, a merge, a bloom or a distortion; for straight alpha that multiplies or screens, or is in a
// static texture and has the linear filter or `additive`; and for most blends in software. A texture is read once for
// each sprite, so what the game later draws on it does not show in those.
//
// To distort, it copies the target. That is quick for a target texture with no scale. A window is read back.
//
// What it cannot do:
// - Keep blended colours inside a palette. That takes an indexed Canvas.
// - Use a shader for a material of the game's own. It is drawn plain.
// - Keep the colour of clear texels out of a linear sprite's edges, in a target or streaming texture with straight
// alpha.
// - Raise a transparent target's alpha when it adds a texture that is not premultiplied, or adds anything in software.
// - Blend premultiplied triangles on SDL's software renderer. There it draws on a Canvas and copies that, which costs a
//   pass over the view for each change of blend mode. A normal or additive sprite that has only a texture, with
//   straight alpha, is still drawn as triangles, with its corners on whole pixels.
// - Subtract with Direct3D 9, before SDL 2.0.22.
// - Subtract or distort in software at a render scale other than 1, since it must read the target back.
#pragma once

#include "motes/blur.hpp"
#include "motes/draw_list.hpp"
#include "motes/result.hpp"

#include <functional>
#include <memory>

struct SDL_Renderer;
struct SDL_Texture;

namespace motes {

namespace detail {
class SdlPainter;
}

/// One of the game's textures, for Resources::textures. A null one has no size, so an effect that uses it is refused.
/// Its own blend mode, scale mode, and colour and alpha modulation are ignored.
Texture sdl2_texture(SDL_Texture* texture, bool premultiplied = false);

/// Owns the textures that it makes from images, and makes them again after SDL_RENDER_DEVICE_RESET. A new SDL_Renderer
/// needs a new one of these. From SDL 2.0.22 on, the old one may outlive a window's renderer, and SDL_Quit, if it draws
/// no more. Otherwise destroy it first.
class Sdl2Renderer {
public:
    explicit Sdl2Renderer(SDL_Renderer* renderer);
    Sdl2Renderer(Sdl2Renderer&&) noexcept;
    Sdl2Renderer& operator=(Sdl2Renderer&&) noexcept;
    ~Sdl2Renderer();

    /// Leaves the renderer and the game's textures set as they were. Returns an error for each call that it left out.
    Diagnostics draw(const DrawList& list);
    /// Only a part of the list, as for the game to draw a sprite of its own after.
    Diagnostics draw_slice(const DrawList& list, const Slice& slice);
    /// With the picture of a Blur of the game's own in place of its layers. Update the blur with the list first.
    Diagnostics draw(const DrawList& list, const Blur& blur);
    /// The log hears of each such error once, however many frames repeat it. At first it is print_diagnostic. Empty it
    /// for silence.
    void set_log(std::function<void(const Diagnostic&)> log);

private:
    std::unique_ptr<detail::SdlPainter> painter_;
};

} // namespace motes
