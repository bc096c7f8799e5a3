#include "window.hpp"

#include "errors.hpp"

namespace motes::cli {
namespace {

template <class T>
T* checked(T* made) {
    if (made == nullptr) {
        throw BadInput(std::string("cannot open a window: ") + SDL_GetError());
    }
    return made;
}

} // namespace

Window::Video::Video() {
    SDL_SetMainReady();
    // With no display, SDL falls back on a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" && SDL_getenv("SDL_VIDEODRIVER") == nullptr)) {
        SDL_Quit();
        throw BadInput("there is no display to play on; `motes render` needs none");
    }
}

Window::Window(int width, int height)
    : window_(checked(SDL_CreateWindow("motes", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       SDL_WINDOW_RESIZABLE)),
              SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)), SDL_DestroyRenderer),
      texture_(nullptr, SDL_DestroyTexture) {}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

SDL_Point Window::size() const {
    SDL_Point size = {};
    SDL_GetWindowSize(window_.get(), &size.x, &size.y);
    return size;
}

void Window::show(const Image& picture, int scale, const std::vector<std::vector<SDL_FPoint>>& outlines,
                  const std::vector<TextLine>& top, const std::vector<TextLine>& bottom) {
    SDL_Renderer* const renderer = renderer_.get();
    if (picture.width != texture_size_.x || picture.height != texture_size_.y) {
        texture_.reset(checked(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                                 picture.width, picture.height)));
        SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
        texture_size_ = {picture.width, picture.height};
    }
    SDL_UpdateTexture(texture_.get(), nullptr, picture.pixels.data(), picture.width * 4);
    SDL_SetRenderDrawColor(renderer, 64, 64, 64, 255); // Shows through a transparent background.
    SDL_RenderClear(renderer);
    const SDL_Rect area = {0, 0, picture.width * scale, picture.height * scale};
    SDL_RenderCopy(renderer, texture_.get(), nullptr, &area);
    SDL_SetRenderDrawColor(renderer, 128, 136, 152, 255);
    for (const std::vector<SDL_FPoint>& outline : outlines) {
        SDL_RenderDrawLinesF(renderer, outline.data(), static_cast<int>(outline.size()));
    }
    draw_overlay(renderer, top, bottom);
    SDL_RenderPresent(renderer);
}

} // namespace motes::cli
