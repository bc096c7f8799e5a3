#include "motes/sdl3.hpp"
#include "sdl/painter.hpp"

#include <algorithm>
#include <string_view>

namespace motes {
namespace detail {
namespace {

using TextureMark = std::shared_ptr<char>;

void SDLCALL free_mark(void* /*context*/, void* mark) {
    delete static_cast<TextureMark*>(mark);
}

} // namespace

bool is_software(SDL_Renderer* renderer) {
    const char* const name = SDL_GetRendererName(renderer);
    return name != nullptr && std::string_view(name) == SDL_SOFTWARE_RENDERER;
}

// A texture's properties go with it. If one cannot be set, SDL frees it at once, and the texture is left to its
// renderer.
std::function<bool()> watch_texture(SDL_Renderer* /*renderer*/, SDL_Texture* texture) {
    auto mark = std::make_unique<TextureMark>(std::make_shared<char>());
    const std::weak_ptr<char> watched = *mark;
    SDL_SetPointerPropertyWithCleanup(SDL_GetTextureProperties(texture), "motes.mark", mark.release(), free_mark,
                                      nullptr);
    return [watched] { return !watched.expired(); };
}

Vec2 pixel_scale(SDL_Renderer* renderer) {
    Vec2 scale;
    SDL_GetRenderScale(renderer, &scale.x, &scale.y);
    SDL_Point logical = {};
    SDL_RendererLogicalPresentation mode = SDL_LOGICAL_PRESENTATION_DISABLED;
    SDL_GetRenderLogicalPresentation(renderer, &logical.x, &logical.y, &mode);
    SDL_FRect shown = {};
    SDL_GetRenderLogicalPresentationRect(renderer, &shown);
    return mode == SDL_LOGICAL_PRESENTATION_DISABLED ? scale
                                                     : Vec2{scale.x * shown.w / static_cast<float>(logical.x),
                                                            scale.y * shown.h / static_cast<float>(logical.y)};
}

Region viewport_of(SDL_Renderer* renderer) {
    SDL_Rect viewport = {};
    SDL_GetRenderViewport(renderer, &viewport);
    return {viewport.x, viewport.y, viewport.w, viewport.h};
}

bool is_static(SDL_Texture* texture) {
    return SDL_GetNumberProperty(SDL_GetTextureProperties(texture), SDL_PROP_TEXTURE_ACCESS_NUMBER, -1) ==
           SDL_TEXTUREACCESS_STATIC;
}

void settle_scale_modes(SDL_Renderer* renderer) {
    SDL_FlushRenderer(renderer);
}

SDL_ScaleMode scale_mode(Filter filter) {
    return filter == Filter::linear ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST;
}

void remove_event_watch(SDL_EventFilter watch, void* context) {
    SDL_RemoveEventWatch(watch, context);
}

SDL_Texture* create_texture(SDL_Renderer* renderer, int width, int height, bool has_alpha) {
    return SDL_CreateTexture(renderer, has_alpha ? SDL_PIXELFORMAT_RGBA32 : SDL_PIXELFORMAT_RGBX32,
                             SDL_TEXTUREACCESS_STATIC, width, height);
}

bool copy_texture(SDL_Renderer* renderer, SDL_Texture* texture, const Region& part) {
    const SDL_FRect to = {0, 0, static_cast<float>(part.width), static_cast<float>(part.height)};
    const SDL_FRect from = {static_cast<float>(part.x), static_cast<float>(part.y), to.w, to.h};
    return SDL_RenderTexture(renderer, texture, &from, &to);
}

// Each target keeps its own view.
bool with_target(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& work) {
    SDL_Texture* const before = SDL_GetRenderTarget(renderer);
    const bool is_done = SDL_SetRenderTarget(renderer, target) && work();
    SDL_SetRenderTarget(renderer, before);
    return is_done;
}

bool read_target(SDL_Renderer* renderer, Canvas& canvas) {
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> read(SDL_RenderReadPixels(renderer, nullptr),
                                                                    SDL_DestroySurface);
    return read &&
           SDL_ConvertPixels(std::min(read->w, canvas.width()), std::min(read->h, canvas.height()), read->format,
                             read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32, canvas.row(0), 4 * canvas.width());
}

bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, std::span<const Vertex> vertices,
                   std::span<const std::uint32_t> indices, std::vector<std::array<float, 4>>& spare) {
    spare.resize(vertices.size());
    std::transform(vertices.begin(), vertices.end(), spare.begin(),
                   [](const Vertex& vertex) { return fractions_of(vertex.color); });
    const Vertex& first = vertices[0];
    return SDL_RenderGeometryRaw(renderer, texture, &first.x, sizeof first,
                                 reinterpret_cast<const SDL_FColor*>(spare.data()), sizeof spare[0], &first.u,
                                 sizeof first, static_cast<int>(vertices.size()), indices.data(),
                                 static_cast<int>(indices.size()), sizeof indices[0]);
}

} // namespace detail

Texture sdl3_texture(SDL_Texture* texture, bool premultiplied) {
    return {reinterpret_cast<std::uintptr_t>(texture), texture != nullptr ? texture->w : 0,
            texture != nullptr ? texture->h : 0, premultiplied, true};
}

Sdl3Renderer::Sdl3Renderer(SDL_Renderer* renderer) : painter_(std::make_unique<detail::SdlPainter>(renderer)) {}
Sdl3Renderer::Sdl3Renderer(Sdl3Renderer&&) noexcept = default;
Sdl3Renderer& Sdl3Renderer::operator=(Sdl3Renderer&&) noexcept = default;
Sdl3Renderer::~Sdl3Renderer() = default;

Diagnostics Sdl3Renderer::draw(const DrawList& list) {
    return painter_->draw({list});
}

Diagnostics Sdl3Renderer::draw_slice(const DrawList& list, const Slice& slice) {
    return painter_->draw({list, nullptr, slice});
}

Diagnostics Sdl3Renderer::draw(const DrawList& list, const Blur& blur) {
    return painter_->draw({list, &blur});
}

void Sdl3Renderer::set_log(std::function<void(const Diagnostic&)> log) {
    painter_->once.log = std::move(log);
}

} // namespace motes
