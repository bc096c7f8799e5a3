// The player's window.
#pragma once

#include "overlay.hpp"

#include <SDL.h>

#include <memory>

namespace motes::cli {

class Window {
public:
    /// Throws BadInput if there is no display.
    Window(int width, int height);

    void set_title(const std::string& title);
    /// In the units of the mouse.
    SDL_Point size() const;
    /// Shows the picture from the top left, enlarged by `scale`, with text over it.
    void show(const Image& picture, int scale, const std::vector<std::vector<SDL_FPoint>>& outlines,
              const std::vector<TextLine>& top, const std::vector<TextLine>& bottom);

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    struct Video {
        Video();
        Video(const Video&) = delete;
        ~Video() { SDL_Quit(); }
    };

    Video video_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> texture_;
    SDL_Point texture_size_ = {};
};

} // namespace motes::cli
