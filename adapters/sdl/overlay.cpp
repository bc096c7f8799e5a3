#include "sdl/overlay.hpp"

namespace motes::detail {

bool Overlay::draw(SDL_Renderer* renderer, Size size, Blend blend, const Paint& paint) {
    if (!(canvas_ && canvas_->width() == size.width && canvas_->height() == size.height) &&
        !resize(renderer, size.width, size.height)) {
        return false;
    }
    if (blend != Blend::normal && blend != Blend::add) {
        return draw_on_copy(renderer, paint);
    }
    canvas_->clear({0, 0, 0, 0});
    paint(*canvas_);
    // To blend a premultiplied colour is to darken by its alpha and then add it.
    return (blend == Blend::add || show(renderer, shadow_)) && show(renderer, light_);
}

// No blend mode of SDL's can subtract, so for the rarer blends the Canvas starts from the target's own pixels.
bool Overlay::draw_on_copy(SDL_Renderer* renderer, const Paint& paint) {
    if (!is_unscaled(renderer)) {
        SDL_SetError("in software, only normal and additive particles can be drawn at a render scale other than 1");
        return false;
    }
    if (!read_target(renderer, *canvas_)) {
        return false;
    }
    paint(*canvas_);
    return show(renderer, make_texture(renderer, canvas_->width(), canvas_->height()));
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
