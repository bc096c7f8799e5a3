#include "motes/sdl2.hpp"
#include "sdl/painter.hpp"

namespace motes {
namespace detail {

bool is_software(SDL_Renderer* renderer) {
    SDL_RendererInfo info = {};
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

// SDL can safely be asked whether a window still has its renderer. But a new renderer is likely to have the old one's
// address, and its textures those of the old ones. SDL gives no data for a texture that it has destroyed.
std::function<bool()> watch_texture(SDL_Renderer* renderer, SDL_Texture* texture) {
    Uint32 window_id = 0;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (SDL_Window* const window = SDL_RenderGetWindow(renderer)) {
        window_id = SDL_GetWindowID(window);
    }
#endif
    const auto mark = std::make_shared<char>();
    SDL_SetTextureUserData(texture, mark.get());
    return [=] {
        SDL_Window* const window = window_id != 0 ? SDL_GetWindowFromID(window_id) : nullptr;
        return (window_id == 0 || (window != nullptr && SDL_GetRenderer(window) == renderer)) &&
               SDL_GetTextureUserData(texture) == mark.get();
    };
}

Vec2 pixel_scale(SDL_Renderer* renderer) {
    Vec2 scale;
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    return scale;
}

Region viewport_of(SDL_Renderer* renderer) {
    SDL_Rect viewport;
    SDL_RenderGetViewport(renderer, &viewport);
    return {viewport.x, viewport.y, viewport.w, viewport.h};
}

bool is_static(SDL_Texture* texture) {
    int access = 0;
    return SDL_QueryTexture(texture, nullptr, &access, nullptr, nullptr) == 0 && access == SDL_TEXTUREACCESS_STATIC;
}

void settle_scale_modes(SDL_Renderer* renderer) {
    SDL_RenderFlush(renderer);
}

SDL_ScaleMode scale_mode(Filter filter) {
    return filter == Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
}

void remove_event_watch(SDL_EventFilter watch, void* context) {
    SDL_DelEventWatch(watch, context);
}

SDL_Texture* create_texture(SDL_Renderer* renderer, int width, int height, bool has_alpha) {
    constexpr auto rgbx = SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_RGBX8888;
    return SDL_CreateTexture(renderer, has_alpha ? SDL_PIXELFORMAT_RGBA32 : rgbx, SDL_TEXTUREACCESS_STATIC, width,
                             height);
}

bool copy_texture(SDL_Renderer* renderer, SDL_Texture* texture, const Region& part) {
    const SDL_Rect from = {part.x, part.y, part.width, part.height};
    const SDL_Rect to = {0, 0, part.width, part.height};
    return SDL_RenderCopy(renderer, texture, &from, &to) == 0;
}

// SDL keeps a window's view while a texture is the target, but not another texture's.
bool with_target(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& work) {
    SDL_Texture* const before = SDL_GetRenderTarget(renderer);
    const auto run = [&] {
        const bool is_done = SDL_SetRenderTarget(renderer, target) == 0 && work();
        SDL_SetRenderTarget(renderer, before);
        return is_done;
    };
    if (before == nullptr) {
        return run();
    }
    SDL_Point logical;
    SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
    Vec2 scale;
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_RenderSetScale(renderer, 1, 1); // At any other, the rectangles would be rounded.
    SDL_Rect viewport;
    SDL_RenderGetViewport(renderer, &viewport);
    SDL_Rect clip;
    SDL_RenderGetClipRect(renderer, &clip);
    const bool is_clipped = SDL_RenderIsClipEnabled(renderer) == SDL_TRUE;

    const bool is_done = run();

    SDL_RenderSetLogicalSize(renderer, logical.x, logical.y);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderSetViewport(renderer, &viewport);
    SDL_RenderSetClipRect(renderer, is_clipped ? &clip : nullptr);
    SDL_RenderSetScale(renderer, scale.x, scale.y);
    return is_done;
}

bool read_target(SDL_Renderer* renderer, Canvas& canvas) {
    const Region viewport = viewport_in_pixels(renderer);
    const SDL_Rect area = {viewport.x, viewport.y, canvas.width(), canvas.height()};
    return SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGBA32, canvas.row(0), 4 * area.w) == 0;
}

bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, std::span<const Vertex> vertices,
                   std::span<const std::uint32_t> indices, std::vector<std::array<float, 4>>& /*spare*/) {
    using VertexColor = std::conditional_t<SDL_VERSION_ATLEAST(2, 0, 20), SDL_Color, int>; // The bytes are the same.
    const Vertex& first = vertices[0];
    return SDL_RenderGeometryRaw(renderer, texture, &first.x, sizeof first,
                                 reinterpret_cast<const VertexColor*>(&first.color), sizeof first, &first.u,
                                 sizeof first, static_cast<int>(vertices.size()), indices.data(),
                                 static_cast<int>(indices.size()), sizeof indices[0]) == 0;
}

} // namespace detail

Texture sdl2_texture(SDL_Texture* texture, bool premultiplied) {
    Texture described = {
        .handle = reinterpret_cast<std::uintptr_t>(texture), .premultiplied = premultiplied, .is_read_back = true};
    SDL_QueryTexture(texture, nullptr, nullptr, &described.width, &described.height);
    return described;
}

Sdl2Renderer::Sdl2Renderer(SDL_Renderer* renderer) : painter_(std::make_unique<detail::SdlPainter>(renderer)) {}
Sdl2Renderer::Sdl2Renderer(Sdl2Renderer&&) noexcept = default;
Sdl2Renderer& Sdl2Renderer::operator=(Sdl2Renderer&&) noexcept = default;
Sdl2Renderer::~Sdl2Renderer() = default;

Diagnostics Sdl2Renderer::draw(const DrawList& list) {
    return painter_->draw({list});
}

Diagnostics Sdl2Renderer::draw_slice(const DrawList& list, const Slice& slice) {
    return painter_->draw({list, nullptr, slice});
}

Diagnostics Sdl2Renderer::draw(const DrawList& list, const Blur& blur) {
    return painter_->draw({list, &blur});
}

void Sdl2Renderer::set_log(std::function<void(const Diagnostic&)> log) {
    painter_->once.log = std::move(log);
}

} // namespace motes
