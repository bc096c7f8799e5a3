// Making SDL textures.
#pragma once

#include "sdl/version.hpp"

#include <memory>

namespace motes::detail {

/// A renderer takes its textures with it, and many a game destroys or replaces it before the adapter.
struct DestroyTexture {
    std::function<bool()> still_exists;

    void operator()(SDL_Texture* texture) const {
        if (still_exists()) {
            SDL_DestroyTexture(texture);
        }
    }
};
using OwnedTexture = std::unique_ptr<SDL_Texture, DestroyTexture>;

/// Takes a new texture, or null, and has it drawn with that filter and no blending.
inline OwnedTexture own(SDL_Renderer* renderer, SDL_Texture* texture, Filter filter) {
    if (texture == nullptr) {
        return nullptr;
    }
    SDL_SetTextureScaleMode(texture, scale_mode(filter));
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    return {texture, {watch_texture(renderer, texture)}};
}

/// Null on failure.
inline OwnedTexture make_texture(SDL_Renderer* renderer, int width, int height, Filter filter = Filter::nearest,
                                 bool has_alpha = true) {
    return own(renderer, create_texture(renderer, width, height, has_alpha), filter);
}

/// One to draw on. Null on failure.
inline OwnedTexture make_target(SDL_Renderer* renderer, int width, int height, Filter filter = Filter::nearest) {
    return own(renderer, SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, width, height),
               filter);
}

/// Writes its top left corner, from packed pixels.
inline bool fill_texture(const OwnedTexture& texture, const void* pixels, int width, int height) {
    const SDL_Rect corner = {0, 0, width, height};
    return texture && succeeded(SDL_UpdateTexture(texture.get(), &corner, pixels, 4 * width));
}

} // namespace motes::detail
