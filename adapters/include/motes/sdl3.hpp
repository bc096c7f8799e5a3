// Draws with an SDL_Renderer of SDL 3. Link the target motes::sdl3.
//
// It works as the adapter for SDL 2 does, and sdl2.hpp lists what neither can do. A logical presentation that changes
// the size counts as a render scale.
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

/// One of the game's textures, for Resources::textures, as sdl2_texture.
Texture sdl3_texture(SDL_Texture* texture, bool premultiplied = false);

/// Owns the textures that it makes from images, and makes them again after SDL_EVENT_RENDER_DEVICE_RESET. A new
/// SDL_Renderer needs a new one of these. The old one may outlive its renderer, and SDL_Quit, if it draws no more.
class Sdl3Renderer {
public:
    explicit Sdl3Renderer(SDL_Renderer* renderer);
    Sdl3Renderer(Sdl3Renderer&&) noexcept;
    Sdl3Renderer& operator=(Sdl3Renderer&&) noexcept;
    ~Sdl3Renderer();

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
