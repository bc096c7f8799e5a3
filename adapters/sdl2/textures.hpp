// Making SDL textures.
#pragma once

#include <motes/types.hpp>

#include <SDL.h>

#include <memory>

namespace motes::detail {

/// A renderer takes its textures with it, and many a main() destroys it before its own local variables. SDL can safely
/// be asked whether a window still has its renderer.
struct DestroyTexture {
    SDL_Renderer* renderer = nullptr;
    Uint32 window_id = 0;

    void operator()(SDL_Texture* texture) const {
        SDL_Window* const window = window_id != 0 ? SDL_GetWindowFromID(window_id) : nullptr;
        if (window_id == 0 || (window != nullptr && SDL_GetRenderer(window) == renderer)) {
            SDL_DestroyTexture(texture);
        }
    }
};
using OwnedTexture = std::unique_ptr<SDL_Texture, DestroyTexture>;

inline SDL_ScaleMode scale_mode(Filter filter) {
    return filter == Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
}

/// Null on failure.
inline OwnedTexture make_texture(SDL_Renderer* renderer, Uint32 format, int width, int height,
                                 Filter filter = Filter::nearest) {
    DestroyTexture destroy = {renderer};
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (SDL_Window* const window = SDL_RenderGetWindow(renderer)) {
        destroy.window_id = SDL_GetWindowID(window);
    }
#endif
    OwnedTexture texture(SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, width, height), destroy);
    if (texture) {
        SDL_SetTextureScaleMode(texture.get(), scale_mode(filter));
    }
    return texture;
}

} // namespace motes::detail
