#include "sdl/overlay.hpp"

#include <algorithm>

namespace motes::detail {

bool Overlay::draw(SDL_Renderer* renderer, Size size, Blend blend, const Paint& paint) {
    if (!fit(size)) {
        return false;
    }
    if (blend != Blend::normal && blend != Blend::add) {
        return is_unscaled(renderer) ? draw_on_copy(renderer, paint) : draw_as_factors(renderer, blend, paint);
    }
    canvas_->clear({0, 0, 0, 0});
    paint(*canvas_);
    // To blend a premultiplied colour is to darken by its alpha and then add it.
    return (blend == Blend::add || show(renderer, shadow)) && show(renderer, light);
}

bool Overlay::draw_on_target(SDL_Renderer* renderer, Size size, const Paint& paint) {
    return !is_unscaled(renderer) || (fit(size) && draw_on_copy(renderer, paint));
}

// No blend mode of SDL's can subtract, so for the rarer blends the Canvas starts from the target's own pixels.
bool Overlay::draw_on_copy(SDL_Renderer* renderer, const Paint& paint) {
    if (!read_target(renderer, *canvas_)) {
        return false;
    }
    paint(*canvas_);
    return show(renderer, copy);
}

// Under a scale the target's pixels are not the Canvas's. But to multiply is to scale by what becomes of white, and to
// screen is to scale by the inverse of what becomes of black, and then to add that.
bool Overlay::draw_as_factors(SDL_Renderer* renderer, Blend blend, const Paint& paint) {
    if (blend == Blend::subtract) {
        SDL_SetError("in software, particles that subtract need a render scale of 1: draw them on a target texture, "
                     "and scale that");
        return false;
    }
    canvas_->clear(blend == Blend::multiply ? Color{255, 255, 255} : Color{0, 0, 0});
    paint(*canvas_);
    if (blend == Blend::multiply) {
        return show(renderer, factors);
    }
    const auto invert = [&] {
        std::uint8_t* const bytes = canvas_->row(0);
        std::transform(bytes, bytes + std::ptrdiff_t{4} * canvas_->width() * canvas_->height(), bytes,
                       std::bit_not<std::uint8_t>());
    };
    invert();
    const bool is_scaled = show(renderer, factors);
    invert();
    return is_scaled && show(renderer, light);
}

bool Overlay::show(SDL_Renderer* renderer, Use use) {
    const auto make = [&](int width, int height) {
        OwnedTexture made = make_texture(renderer, width, height, Filter::nearest, use == shadow || use == copy);
        if (made && use == shadow) {
            SDL_SetTextureColorMod(made.get(), 0, 0, 0);
        }
        if (made && use != copy) {
            SDL_SetTextureBlendMode(made.get(), use == shadow  ? SDL_BLENDMODE_BLEND
                                                : use == light ? SDL_BLENDMODE_ADD
                                                               : SDL_BLENDMODE_MOD);
        }
        return made;
    };
    const Region all = {0, 0, canvas_->width(), canvas_->height()};
    const OwnedTexture& texture = textures_.borrow({all.width, all.height, use}, make);
    return fill_texture(texture, canvas_->row(0), all.width, all.height) && copy_texture(renderer, texture.get(), all);
}

bool Overlay::fit(Size size) {
    const auto [width, height] = size;
    if (canvas_ && canvas_->width() == width && canvas_->height() == height) {
        return true;
    }
    canvas_.reset();
    Result<Canvas> canvas = Canvas::create({.width = width, .height = height});
    if (!canvas) {
        SDL_SetError("%s", canvas.diagnostics()[0].message.c_str());
        return false;
    }
    canvas_ = std::move(canvas).value();
    return true;
}

} // namespace motes::detail
