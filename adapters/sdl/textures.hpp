// Making SDL textures.
#pragma once

#include "sdl/version.hpp"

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

/// Null on failure.
inline OwnedTexture make_texture(SDL_Renderer* renderer, int width, int height, Filter filter = Filter::nearest,
                                 bool has_alpha = true) {
    OwnedTexture texture(create_texture(renderer, width, height, has_alpha), {renderer, window_id_of(renderer)});
    if (texture) {
        SDL_SetTextureScaleMode(texture.get(), scale_mode(filter));
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_NONE);
    }
    return texture;
}

/// One to draw on. Null on failure.
inline OwnedTexture make_target(SDL_Renderer* renderer, int width, int height) {
    return {SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, width, height),
            {renderer, window_id_of(renderer)}};
}

/// From as many packed pixels as it has.
inline bool fill_texture(const OwnedTexture& texture, const void* pixels, int width) {
    return texture && succeeded(SDL_UpdateTexture(texture.get(), nullptr, pixels, 4 * width));
}

} // namespace motes::detail
