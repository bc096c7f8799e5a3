// What both SDL adapters do.
#pragma once

#include "sdl/overlay.hpp"
#include "texture_cache.hpp"

namespace motes::detail {

class SdlPainter {
public:
    explicit SdlPainter(SDL_Renderer* renderer) : renderer_(renderer), is_software_(is_software(renderer)) {}

    Diagnostics draw(const DrawList& list);

private:
    std::size_t count_for_overlay(std::span<const DrawCall> calls) const;
    // On failure, these two set SDL's error.
    SDL_Texture* texture_of(const std::shared_ptr<const Sprite>& sprite, Filter filter);
    bool draw_triangles(const DrawList& list, const DrawCall& call);

    SDL_Renderer* renderer_;
    bool is_software_;
    Mesh mesh_;
    std::vector<Vertex> straight_;
    std::vector<std::array<float, 4>> colors_;
    TextureCache<OwnedTexture> textures_;
    Overlay overlay_;
};

} // namespace motes::detail
