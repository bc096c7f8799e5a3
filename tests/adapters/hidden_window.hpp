// An SDL window that needs no display: its OpenGL contexts come from EGL.
#pragma once

#include "host.hpp"

#ifdef MOTES_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <stdexcept>

namespace motes::test {

template <class T>
T* made_by_sdl(T* object) {
    return object != nullptr ? object : throw std::runtime_error(SDL_GetError());
}

class HiddenWindow {
public:
    /// Calls `choose_context()` once SDL has started.
    template <class ChooseContext>
    HiddenWindow(Uint32 flags, const ChooseContext& choose_context) {
#ifdef MOTES_SDL3
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
        SDL_Init(SDL_INIT_VIDEO);
        choose_context();
        window_ = made_by_sdl(SDL_CreateWindow("", target_width, target_height, flags));
#else
        if (SDL_VideoInit("offscreen") != 0) {
            throw std::runtime_error(SDL_GetError());
        }
        choose_context();
        window_ = made_by_sdl(SDL_CreateWindow("", 0, 0, target_width, target_height, flags));
#endif
    }
    HiddenWindow(const HiddenWindow&) = delete;
    ~HiddenWindow() {
        SDL_DestroyWindow(window_);
#ifdef MOTES_SDL3
        SDL_Quit();
#else
        SDL_VideoQuit();
#endif
    }

    SDL_Window* get() const {
        return window_;
    }

private:
    SDL_Window* window_;
};

} // namespace motes::test
