// Noticing that the graphics device has been reset, which empties every texture.
#pragma once

#include "sdl/version.hpp"

#include <atomic>

namespace motes::detail {

class ResetWatch {
public:
    ResetWatch() { SDL_AddEventWatch(watch, this); }
    ResetWatch(const ResetWatch&) = delete;
    ~ResetWatch() { remove_event_watch(watch, this); }

    /// Whether there has been a reset since this was last asked.
    bool take() { return was_reset_.exchange(false); }

private:
    // Any thread may push an event. What this returns is ignored.
    static std::invoke_result_t<SDL_EventFilter, void*, SDL_Event*> SDLCALL watch(void* self, SDL_Event* event) {
        if (event->type == device_reset_event) {
            static_cast<ResetWatch*>(self)->was_reset_ = true;
        }
        return {};
    }

    std::atomic<bool> was_reset_ = false;
};

} // namespace motes::detail
