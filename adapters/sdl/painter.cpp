#include "sdl/painter.hpp"

#include "blending.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {
namespace {

// SDL_BLENDMODE_INVALID if there is none.
SDL_BlendMode blend_mode(Blend blend, bool premultiplied) {
    if (!premultiplied && (blend == Blend::normal || blend == Blend::add)) { // The software renderer has only these.
        return blend == Blend::normal ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD;
    }
    constexpr FactorNames<SDL_BlendFactor> names = {SDL_BLENDFACTOR_ZERO,
                                                    SDL_BLENDFACTOR_ONE,
                                                    SDL_BLENDFACTOR_SRC_ALPHA,
                                                    SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                                    SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                                    SDL_BLENDFACTOR_DST_COLOR};
    const auto it = factors_of(blend, premultiplied, names);
    if (!it) {
        return SDL_BLENDMODE_INVALID;
    }
    const SDL_BlendOperation how = it->subtracts ? SDL_BLENDOPERATION_REV_SUBTRACT : SDL_BLENDOPERATION_ADD;
    return SDL_ComposeCustomBlendMode(it->source, it->target, how, it->source_alpha, it->target_alpha, how);
}

// Gives a texture a filter for a while. SDL changes that at once, even for what it has yet to draw.
class BorrowedFilter {
public:
    BorrowedFilter(SDL_Renderer* renderer, SDL_Texture* texture, Filter filter) : renderer_(renderer) {
        const SDL_ScaleMode wanted = scale_mode(filter);
        if (texture != nullptr && succeeded(SDL_GetTextureScaleMode(texture, &before_)) && before_ != wanted) {
            texture_ = texture;
            set(wanted);
        }
    }
    BorrowedFilter(const BorrowedFilter&) = delete;

    ~BorrowedFilter() {
        if (texture_ != nullptr) {
            set(before_);
        }
    }

private:
    void set(SDL_ScaleMode mode) const {
        settle_scale_modes(renderer_);
        SDL_SetTextureScaleMode(texture_, mode);
    }

    SDL_Renderer* renderer_;
    SDL_Texture* texture_ = nullptr;
    SDL_ScaleMode before_ = {};
};

// Puts back what drawing with a texture, or with none, changes. The software renderer changes a texture's colours too.
class SavedSettings {
public:
    SavedSettings(SDL_Renderer* renderer, SDL_Texture* texture) : renderer_(renderer), texture_(texture) {
        if (texture == nullptr) {
            SDL_GetRenderDrawBlendMode(renderer, &blend_);
            return;
        }
        SDL_GetTextureBlendMode(texture, &blend_);
        SDL_GetTextureColorMod(texture, &color_.r, &color_.g, &color_.b);
        SDL_GetTextureAlphaMod(texture, &color_.a);
    }
    SavedSettings(const SavedSettings&) = delete;

    ~SavedSettings() {
        set_blend_mode(blend_);
        if (texture_ != nullptr) {
            SDL_SetTextureColorMod(texture_, color_.r, color_.g, color_.b);
            SDL_SetTextureAlphaMod(texture_, color_.a);
        }
    }

    bool set_blend_mode(SDL_BlendMode mode) const {
        return succeeded(texture_ != nullptr ? SDL_SetTextureBlendMode(texture_, mode)
                                             : SDL_SetRenderDrawBlendMode(renderer_, mode));
    }

private:
    SDL_Renderer* renderer_;
    SDL_Texture* texture_;
    SDL_BlendMode blend_ = SDL_BLENDMODE_NONE;
    Color color_;
};

SDL_Texture* from_handle(const Texture& texture) {
    return reinterpret_cast<SDL_Texture*>(texture.handle); // NOLINT(performance-no-int-to-ptr)
}

bool copy_as_it_is(SDL_Renderer* renderer, SDL_Texture* source, const Region& part) {
    const SavedSettings settings(renderer, source);
    const BorrowedFilter filter(renderer, source, Filter::nearest);
    SDL_SetTextureColorMod(source, 255, 255, 255);
    SDL_SetTextureAlphaMod(source, 255);
    return settings.set_blend_mode(SDL_BLENDMODE_NONE) && copy_texture(renderer, source, part);
}

// SDL can read only its target, so the texture is copied to one.
Image read_texture(SDL_Renderer* renderer, const Texture& texture, const Region& part) {
    Image image = clear_image(part.width, part.height);
    Result<Canvas> canvas = Canvas::create({.width = part.width, .height = part.height, .pixels = image.pixels.data()});
    const OwnedTexture copy = make_target(renderer, part.width, part.height);
    const auto copy_and_read = [&] {
        return copy_as_it_is(renderer, from_handle(texture), part) && read_target(renderer, canvas.value());
    };
    const bool is_read = canvas && copy && with_target(renderer, copy.get(), copy_and_read);
    return is_read ? premultiplied_from(texture, std::move(image)) : Image();
}

} // namespace

SdlPainter::SdlPainter(SDL_Renderer* renderer)
    : renderer_(renderer), is_software_(is_software(renderer)), geometry_(std::bind_front(read_texture, renderer)) {}

Diagnostics SdlPainter::draw(const Request& request) {
    if (resets_.take()) {
        textures_.clear();
        backdrops_.clear();
    }
    const bool is_opaque = !is_software_ && SDL_GetRenderTarget(renderer_) == nullptr;
    Diagnostics errors;
    for (auto calls = geometry_.calls(request, is_opaque, std::bind_front(&SdlPainter::needs_image, this));
         !calls.empty();) {
        const std::size_t shared = count_for_overlay(calls);
        if (shared == 0 && !geometry_.build(request.list, calls[0])) {
            errors.push_back(too_many_triangles());
        } else if (!(shared > 0                    ? draw_overlay(request, calls.first(shared))
                     : calls[0].distortion.empty() ? draw_mesh(calls[0])
                                                   : draw_distortion(request, calls[0]))) {
            errors.push_back({Problem::unsupported, std::string("SDL could not draw: ") + SDL_GetError()});
        }
        calls = calls.subspan(std::max<std::size_t>(shared, 1));
    }
    errors = geometry_.finish(std::move(errors));
    textures_.sweep();
    backdrops_.sweep();
    overlay_.sweep();
    return once.pass_on(std::move(errors));
}

// In software, triangles can only be laid over or added, and only with straight alpha.
bool SdlPainter::needs_image(const DrawCall& call) const {
    if (!is_software_) {
        return needs_premultiplying(call) ||
               (suffers_from_straight_alpha(call) && is_static(from_handle(call.sprite->texture.value_or(Texture()))));
    }
    return any_lacks_pixels(call.batches) &&
           (is_premultiplied(call.sprite.get()) || suffers_from_straight_alpha(call) ||
            (call.blend != Blend::normal && call.blend != Blend::add));
}

// How many of the first calls go on one overlay.
std::size_t SdlPainter::count_for_overlay(std::span<const DrawCall> calls) const {
    const auto fits = [&](const DrawCall& call) {
        return is_software_ && call.blend == calls[0].blend && call.distortion.empty() &&
               !any_lacks_pixels(call.batches);
    };
    return static_cast<std::size_t>(std::find_if_not(calls.begin(), calls.end(), fits) - calls.begin());
}

bool SdlPainter::draw_overlay(const Request& request, std::span<const DrawCall> calls) {
    return overlay_.draw(renderer_, {request.list.width(), request.list.height()}, calls[0].blend, [&](Canvas& canvas) {
        for (const DrawCall& call : calls) {
            Geometry::paint(canvas, request, call);
        }
    });
}

// Sets `share` to how much of the texture an image fills.
SDL_Texture* SdlPainter::texture_of(const std::shared_ptr<const Sprite>& sprite, Filter filter, Vec2& share) {
    if (sprite->texture) {
        return from_handle(*sprite->texture);
    }
    const auto make = [&](int width, int height) { return make_texture(renderer_, width, height, filter); };
    const auto fill = [](const OwnedTexture& texture, const Image& image) {
        return fill_texture(texture, image.pixels.data(), image.width, image.height);
    };
    const auto [texture, width, height] = textures_.place(sprite, make, fill);
    share = {static_cast<float>(sprite->image.width) / static_cast<float>(width),
             static_cast<float>(sprite->image.height) / static_cast<float>(height)};
    return texture != nullptr ? texture->get() : nullptr;
}

bool SdlPainter::draw_mesh(const DrawCall& call) {
    Vec2 share = {1, 1};
    SDL_Texture* const texture = call.sprite ? texture_of(call.sprite, call.filter, share) : nullptr;
    if (call.sprite && texture == nullptr) {
        return false;
    }
    std::span<const Vertex> vertices = geometry_.vertices();
    if (vertices.empty()) {
        return true;
    }

    const bool premultiplied = is_premultiplied(call.sprite.get());
    if (premultiplied && is_software_) { // SDL3 would take the blend mode, and then not blend at all.
        SDL_SetError("in software, a premultiplied texture that cannot be read back must be given as an image too");
        return false;
    }
    const SDL_BlendMode mode = blend_mode(call.blend, premultiplied);
    if (mode == SDL_BLENDMODE_INVALID) {
        SDL_SetError("%s", cannot_premultiply);
        return false;
    }
    if (!premultiplied) {
        converted_.resize(vertices.size());
        std::transform(vertices.begin(), vertices.end(), converted_.begin(), [&](Vertex vertex) {
            vertex.color = unpremultiply(vertex.color);
            if (is_software_) { // It would round towards 0.
                vertex.x = std::floor(vertex.x + 0.5F);
                vertex.y = std::floor(vertex.y + 0.5F);
            }
            return vertex;
        });
        vertices = converted_;
    } else if (share != Vec2{1, 1}) {
        converted_.assign(vertices.begin(), vertices.end());
        for (Vertex& vertex : converted_) {
            vertex.u *= share.x;
            vertex.v *= share.y;
        }
        vertices = converted_;
    }
    const SavedSettings settings(renderer_, texture);
    const BorrowedFilter filter(renderer_, texture, call.filter);
    return settings.set_blend_mode(mode) && draw_geometry(renderer_, texture, vertices, geometry_.indices(), colors_);
}

// A target texture is copied on the GPU. A window has to be read back, which waits for all that has been drawn.
SDL_Texture* SdlPainter::copy_of_viewport(Filter filter) {
    const Region part = viewport_in_pixels(renderer_);
    SDL_Texture* const target = is_unscaled(renderer_) ? SDL_GetRenderTarget(renderer_) : nullptr;
    const auto make = [&](int width, int height) {
        return target != nullptr ? make_target(renderer_, width, height, filter)
                                 : make_texture(renderer_, width, height, filter);
    };
    const int kind = 2 * static_cast<int>(filter) + (target != nullptr ? 1 : 0);
    const OwnedTexture& copy = backdrops_.borrow({part.width, part.height, kind}, make);
    if (target != nullptr) {
        const auto copy_target = [&] { return copy_as_it_is(renderer_, target, part); };
        return copy && with_target(renderer_, copy.get(), copy_target) ? copy.get() : nullptr;
    }
    Result<Canvas> canvas = Canvas::create({.width = part.width, .height = part.height});
    const bool is_read = canvas && read_target(renderer_, canvas.value()) &&
                         fill_texture(copy, canvas.value().row(0), part.width, part.height);
    return is_read ? copy.get() : nullptr;
}

bool SdlPainter::draw_distortion(const Request& request, const DrawCall& call) {
    const Size view = {request.list.width(), request.list.height()};
    if (is_software_) {
        return overlay_.draw_on_target(renderer_, view,
                                       [&](Canvas& canvas) { Geometry::paint(canvas, request, call); });
    }
    SDL_Texture* const copy = copy_of_viewport(call.filter);
    const Region viewport = viewport_of(renderer_);
    const auto share = [](float of_view, int view_side, int side) {
        return std::clamp(of_view * static_cast<float>(view_side) / static_cast<float>(std::max(side, 1)), 0.0F, 1.0F);
    };
    converted_.assign(geometry_.vertices().begin(), geometry_.vertices().end());
    for (Vertex& vertex : converted_) {
        vertex.u = share(vertex.u, view.width, viewport.width);
        vertex.v = share(vertex.v, view.height, viewport.height);
    }
    return copy != nullptr && draw_geometry(renderer_, copy, converted_, geometry_.indices(), colors_);
}

} // namespace motes::detail
