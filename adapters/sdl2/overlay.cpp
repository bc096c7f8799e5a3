#include "sdl2/overlay.hpp"

namespace motes::detail {

bool Overlay::draw(SDL_Renderer* renderer, const DrawList& list, std::span<const Batch> batches) {
    const SDL_Rect area = {0, 0, list.width(), list.height()};
    if (!(canvas_ && canvas_->width() == area.w && canvas_->height() == area.h) && !resize(renderer, area.w, area.h)) {
        return false;
    }
    if (batches[0].blend != Blend::normal && batches[0].blend != Blend::add) {
        return draw_on_copy(renderer, list, batches);
    }
    canvas_->clear({0, 0, 0, 0});
    canvas_->draw(list, batches);
    const auto lay = [&](const OwnedTexture& texture) {
        return SDL_UpdateTexture(texture.get(), nullptr, canvas_->row(0), 4 * area.w) == 0 &&
               SDL_RenderCopy(renderer, texture.get(), nullptr, &area) == 0;
    };
    // To blend a premultiplied colour is to darken by its alpha and then add it.
    return (batches[0].blend == Blend::add || lay(shadow_)) && lay(light_);
}

// No blend mode of SDL's can subtract, so for the rarer blends the Canvas starts from the target's own pixels.
bool Overlay::draw_on_copy(SDL_Renderer* renderer, const DrawList& list, std::span<const Batch> batches) {
    Vec2 scale;
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    if (scale != Vec2{1, 1}) {
        SDL_SetError("in software, only normal and additive particles can be drawn at a render scale other than 1");
        return false;
    }
    const SDL_Rect area = {0, 0, list.width(), list.height()};
    SDL_Rect viewport;
    SDL_RenderGetViewport(renderer, &viewport);
    const SDL_Rect on_target = {viewport.x, viewport.y, area.w, area.h};
    if (SDL_RenderReadPixels(renderer, &on_target, SDL_PIXELFORMAT_RGBA32, canvas_->row(0), 4 * area.w) != 0) {
        return false;
    }
    canvas_->draw(list, batches);
    const OwnedTexture copy = make_texture(renderer, SDL_PIXELFORMAT_RGBA32, area.w, area.h);
    return copy && SDL_UpdateTexture(copy.get(), nullptr, canvas_->row(0), 4 * area.w) == 0 &&
           SDL_RenderCopy(renderer, copy.get(), nullptr, &area) == 0;
}

bool Overlay::resize(SDL_Renderer* renderer, int width, int height) {
    constexpr Uint32 rgbx = SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_RGBX8888;
    canvas_.reset();
    Result<Canvas> canvas = Canvas::create({.width = width, .height = height});
    if (!canvas) {
        SDL_SetError("%s", canvas.diagnostics()[0].message.c_str());
        return false;
    }
    shadow_ = make_texture(renderer, SDL_PIXELFORMAT_RGBA32, width, height);
    light_ = make_texture(renderer, rgbx, width, height);
    if (!shadow_ || !light_) {
        return false;
    }
    SDL_SetTextureColorMod(shadow_.get(), 0, 0, 0);
    SDL_SetTextureBlendMode(shadow_.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureBlendMode(light_.get(), SDL_BLENDMODE_ADD);
    canvas_ = std::move(canvas).value();
    return true;
}

} // namespace motes::detail
