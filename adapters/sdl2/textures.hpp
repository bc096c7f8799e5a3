// Making SDL textures.
#pragma once

#include <SDL.h>

#include <memory>

namespace motes::detail {

struct DestroyTexture {
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
using OwnedTexture = std::unique_ptr<SDL_Texture, DestroyTexture>;

/// Null on failure. It uses the nearest texel, as a Canvas does.
inline OwnedTexture make_texture(SDL_Renderer* renderer, Uint32 format, int width, int height) {
    OwnedTexture texture(SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, width, height));
    if (texture) {
        SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    }
    return texture;
}

} // namespace motes::detail
