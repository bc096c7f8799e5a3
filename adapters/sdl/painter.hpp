// What both SDL adapters do.
#pragma once

#include "common.hpp"
#include "geometry.hpp"
#include "sdl/overlay.hpp"
#include "sdl/reset_watch.hpp"
#include "texture_cache.hpp"

#include <motes/once_log.hpp>

namespace motes::detail {

class SdlPainter {
public:
    explicit SdlPainter(SDL_Renderer* renderer);

    Diagnostics draw(const Request& request);

    OnceLog once;

private:
    bool needs_image(const DrawCall& call) const;
    std::size_t count_for_overlay(std::span<const DrawCall> calls) const;
    // On failure, these set SDL's error.
    bool draw_overlay(const Request& request, std::span<const DrawCall> calls);
    SDL_Texture* texture_of(const std::shared_ptr<const Sprite>& sprite, Filter filter, Vec2& share);
    bool draw_mesh(const DrawCall& call);
    bool draw_distortion(const Request& request, const DrawCall& call);
    SDL_Texture* copy_of_viewport(Filter filter);

    SDL_Renderer* renderer_;
    bool is_software_;
    Geometry geometry_;
    std::vector<Vertex> converted_;
    std::vector<std::array<float, 4>> colors_;
    TextureCache<OwnedTexture> textures_;
    TexturePool<OwnedTexture> backdrops_; ///< Copies of the target, to distort.
    Overlay overlay_;
    ResetWatch resets_;
};

} // namespace motes::detail
