#include "sdl/overlay.hpp"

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
    // To blend a premultiplied colour is to darken by its alpha and then add it.
    return (batches[0].blend == Blend::add || show(renderer, shadow_)) && show(renderer, light_);
}

// No blend mode of SDL's can subtract, so for the rarer blends the Canvas starts from the target's own pixels.
bool Overlay::draw_on_copy(SDL_Renderer* renderer, const DrawList& list, std::span<const Batch> batches) {
    if (!is_unscaled(renderer)) {
        SDL_SetError("in software, only normal and additive particles can be drawn at a render scale other than 1");
        return false;
    }
    if (!read_target(renderer, *canvas_)) {
        return false;
    }
    canvas_->draw(list, batches);
    return show(renderer, make_texture(renderer, list.width(), list.height()));
}

bool Overlay::show(SDL_Renderer* renderer, const OwnedTexture& texture) const {
    return fill_texture(texture, canvas_->row(0), canvas_->width()) &&
           copy_texture(renderer, texture.get(), canvas_->width(), canvas_->height());
}

bool Overlay::resize(SDL_Renderer* renderer, int width, int height) {
    canvas_.reset();
    Result<Canvas> canvas = Canvas::create({.width = width, .height = height});
    if (!canvas) {
        SDL_SetError("%s", canvas.diagnostics()[0].message.c_str());
        return false;
    }
    shadow_ = make_texture(renderer, width, height);
    light_ = make_texture(renderer, width, height, Filter::nearest, false);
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
