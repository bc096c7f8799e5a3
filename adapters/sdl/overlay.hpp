// For SDL's software renderer, which has no premultiplied blending and rounds the corners of triangles.
#pragma once

#include "sdl/textures.hpp"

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

private:
    bool draw_on_copy(SDL_Renderer* renderer, const Paint& paint);
    bool draw_as_factors(SDL_Renderer* renderer, Blend blend, const Paint& paint);
    bool show(SDL_Renderer* renderer, const OwnedTexture& texture) const;
    bool fit(SDL_Renderer* renderer, Size size);

    std::optional<Canvas> canvas_;
    OwnedTexture shadow_; ///< Black, with the Canvas's alpha.
    OwnedTexture light_;  ///< The Canvas's colour, without its alpha.
};

} // namespace motes::detail
