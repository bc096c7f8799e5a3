// All that differs between SDL2 and SDL3. The rest of this folder is compiled once for each.
#pragma once

#include <motes/canvas.hpp>

#ifdef MOTES_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <cmath>
#include <functional>
#include <vector>

namespace motes::detail {

#ifdef MOTES_SDL3
inline constexpr Uint32 device_reset_event = SDL_EVENT_RENDER_DEVICE_RESET;
#else
inline constexpr Uint32 device_reset_event = SDL_RENDER_DEVICE_RESET;
#endif

/// Of what an SDL2 call returns, and an SDL3 one.
inline bool succeeded(int code) {
    return code == 0;
}
inline bool succeeded(bool result) {
    return result;
}

// Those that return false have set SDL's error.

bool is_software(SDL_Renderer* renderer);
/// Returns a function that says whether a texture of the adapter's still exists, even once another has its address.
std::function<bool()> watch_texture(SDL_Renderer* renderer, SDL_Texture* texture);
/// The target's pixels to one that is drawn.
Vec2 pixel_scale(SDL_Renderer* renderer);
inline bool is_unscaled(SDL_Renderer* renderer) {
    return pixel_scale(renderer) == Vec2{1, 1};
}
/// In the pixels that are drawn, and in the target's.
Region viewport_of(SDL_Renderer* renderer);
inline Region viewport_in_pixels(SDL_Renderer* renderer) {
    const auto [x, y, width, height] = viewport_of(renderer);
    const Vec2 scale = pixel_scale(renderer);
    const auto scaled = [](int length, float by) {
        return static_cast<int>(std::lround(static_cast<float>(length) * by));
    };
    return {scaled(x, scale.x), scaled(y, scale.y), scaled(width, scale.x), scaled(height, scale.y)};
}
/// It is neither a target nor streamed to, so a copy of it will not go stale.
bool is_static(SDL_Texture* texture);
/// Has what was drawn so far keep the scale modes that its textures have now.
void settle_scale_modes(SDL_Renderer* renderer);
SDL_ScaleMode scale_mode(Filter filter);
void remove_event_watch(SDL_EventFilter watch, void* context);

/// Of RGBA bytes. Without `has_alpha` the fourth is ignored.
SDL_Texture* create_texture(SDL_Renderer* renderer, int width, int height, bool has_alpha);
/// A part of it, to the top left of the viewport and at its own size.
bool copy_texture(SDL_Renderer* renderer, SDL_Texture* texture, const Region& part);
/// Calls `work` with another target, and then puts back the game's, with its viewport, clip and scale.
bool with_target(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& work);
/// From the top left of the viewport.
bool read_target(SDL_Renderer* renderer, Canvas& canvas);
/// `spare` is memory to reuse.
bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, std::span<const Vertex> vertices,
                   std::span<const std::uint32_t> indices, std::vector<std::array<float, 4>>& spare);

} // namespace motes::detail
