#include "script.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace game {
namespace {

struct Binding {
    std::string_view name;
    bool Buttons::*button;
    SDL_Keycode key;
};

constexpr std::array<Binding, 11> bindings = {{{"left", &Buttons::left, SDLK_LEFT},
                                               {"right", &Buttons::right, SDLK_RIGHT},
                                               {"jump", &Buttons::jump, SDLK_UP},
                                               {"jump", &Buttons::jump, SDLK_z},
                                               {"fire", &Buttons::fire, SDLK_SPACE},
                                               {"fire", &Buttons::fire, SDLK_x},
                                               {"warp", &Buttons::warp, SDLK_t},
                                               {"weather", &Buttons::weather, SDLK_w},
                                               {"slow", &Buttons::slow, SDLK_s},
                                               {"pause", &Buttons::pause, SDLK_p},
                                               {"restart", &Buttons::restart, SDLK_r}}};

} // namespace

std::optional<Buttons> read_keyboard() {
    Buttons buttons;
    const auto press = [&](const auto& is_down) {
        for (const Binding& binding : bindings) {
            buttons.*binding.button = buttons.*binding.button || is_down(binding.key);
        }
    };
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const SDL_Keycode struck = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || struck == SDLK_ESCAPE) {
            return std::nullopt;
        }
        press([&](SDL_Keycode key) { return key == struck; }); // A quick tap may be over already.
    }
    press([](SDL_Keycode key) { return SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(key)] != 0; });
    return buttons;
}

std::optional<std::vector<Buttons>> read_script(const std::string& script) {
    constexpr std::size_t an_hour = 216000;
    std::vector<Buttons> ticks;
    std::istringstream steps(script);
    for (std::string step; std::getline(steps, step, ',');) {
        std::istringstream words(step);
        std::size_t count = 0;
        if (!(words >> count) || count > an_hour - ticks.size()) {
            return std::nullopt;
        }
        Buttons buttons;
        for (std::string word; words >> word;) {
            const auto found = std::find_if(bindings.begin(), bindings.end(),
                                            [&](const Binding& binding) { return binding.name == word; });
            if (found == bindings.end()) {
                return std::nullopt;
            }
            buttons.*found->button = true;
        }
        ticks.insert(ticks.end(), count, buttons);
    }
    return ticks;
}

} // namespace game
