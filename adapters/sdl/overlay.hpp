// For SDL's software renderer, which has no premultiplied blending and rounds the corners of triangles.
#pragma once

#include "sdl/textures.hpp"
#include "texture_pool.hpp"

#include <functional>
#include <optional>

namespace motes::detail {

class Overlay {
public:
    using Paint = std::function<void(Canvas&)>;

    /// Has things of one blend mode painted on a Canvas, and lays that over the target. On failure, sets SDL's error.
    bool draw(SDL_Renderer* renderer, Size size, Blend blend, const Paint& paint);
    /// Has a Canvas of the target's own pixels painted on, if the renderer has no scale. Fails likewise.
    bool draw_on_target(SDL_Renderer* renderer, Size size, const Paint& paint);

    /// Call it once in each draw.
    void sweep() { textures_.sweep(); }

private:
    /// How the Canvas is laid on the target.
    enum Use {
        shadow,  ///< As black, with its alpha.
        light,   ///< Its colour is added.
        factors, ///< Its colour multiplies.
        copy,    ///< It replaces what is there.
    };

    bool draw_on_copy(SDL_Renderer* renderer, const Paint& paint);
    bool draw_as_factors(SDL_Renderer* renderer, Blend blend, const Paint& paint);
    bool show(SDL_Renderer* renderer, Use use);
    bool fit(Size size);

    std::optional<Canvas> canvas_;
    TexturePool<OwnedTexture> textures_;
};

} // namespace motes::detail
