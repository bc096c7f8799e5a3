// SDL2's software renderer. It has no circle, so that is five rectangles.
#include "drawing.hpp"

#include <SDL.h>

namespace motes::bench {
namespace {

class Sdl : public Drawing {
public:
    explicit Sdl(const Settings& settings)
        : Drawing(settings), surface_(SDL_CreateRGBSurfaceWithFormatFrom(screen_.data(), width, height, 32, 4 * width,
                                                                         SDL_PIXELFORMAT_RGBA32),
                                      SDL_FreeSurface),
          renderer_(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer),
          texture_(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sprite_side,
                                     sprite_side)) {
        require(texture_ != nullptr, SDL_GetError());
        SDL_UpdateTexture(texture_, nullptr, sprite_.pixels.data(), 4 * sprite_side);
        SDL_SetTextureBlendMode(texture_, shape_ == Shape::additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture_, shape_ == Shape::rotated ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        for (Stamp& stamp : stamps_) {
            stamp.color = unpremultiply(stamp.color);
        }
    }

    void frame() override {
        for (const Stamp& stamp : stamps_) {
            shape_ <= Shape::circles ? draw_shape(stamp) : draw_sprite(stamp);
        }
        SDL_RenderFlush(renderer_.get());
    }

private:
    void draw_shape(const Stamp& at) {
        SDL_SetRenderDrawColor(renderer_.get(), at.color.r, at.color.g, at.color.b, at.color.a);
        if (shape_ == Shape::points) {
            SDL_RenderDrawPoint(renderer_.get(), at.x, at.y);
        } else if (shape_ == Shape::lines) {
            SDL_RenderDrawLine(renderer_.get(), at.tail_x, at.tail_y, at.x, at.y);
        } else {
            const std::array<SDL_Rect, 5> rows = {{{at.x - 1, at.y - 3, 3, 1},
                                                   {at.x - 2, at.y - 2, 5, 1},
                                                   {at.x - 3, at.y - 1, 7, 3},
                                                   {at.x - 2, at.y + 2, 5, 1},
                                                   {at.x - 1, at.y + 3, 3, 1}}};
            SDL_RenderFillRects(renderer_.get(), rows.data(), static_cast<int>(rows.size()));
        }
    }

    void draw_sprite(const Stamp& at) {
        SDL_SetTextureColorMod(texture_, at.color.r, at.color.g, at.color.b);
        SDL_SetTextureAlphaMod(texture_, at.color.a);
        const SDL_Rect place = {at.x - sprite_side / 2, at.y - sprite_side / 2, sprite_side, sprite_side};
        SDL_RenderCopyEx(renderer_.get(), texture_, nullptr, &place, at.degrees, nullptr, SDL_FLIP_NONE);
    }

    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_;
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
    SDL_Texture* texture_; // The renderer owns it.
};

} // namespace

std::unique_ptr<Work> make_sdl2(const Settings& settings) {
    return std::make_unique<Sdl>(settings);
}

} // namespace motes::bench
