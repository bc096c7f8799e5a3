// motes on SDL3's renderer, at a logical size of 160 x 120: a click sets off an explosion. Esc quits.
#include <motes/motes.hpp>
#include <motes/sdl3.hpp>

#include <SDL3/SDL.h>

#include <utility>

int main() {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer("motes", 640, 480, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderVSync(renderer, 1);
    SDL_SetRenderLogicalPresentation(renderer, 160, 120, SDL_LOGICAL_PRESENTATION_INTEGER_SCALE);

    const motes::Effect boom = motes::load_builtin_effect("boom").value();
    motes::World world;
    motes::DrawList list;
    motes::Sdl3Renderer particles(renderer);
    world.play(motes::load_builtin_effect("fireball").value(), {.position = {80, 60}});

    bool is_running = true;
    for (Uint64 now = SDL_GetTicksNS(); is_running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            SDL_ConvertEventToRenderCoordinates(renderer, &event);
            if (event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE)) {
                is_running = false;
            } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
                world.play(boom, {.position = {event.button.x, event.button.y}});
            }
        }
        const Uint64 before = std::exchange(now, SDL_GetTicksNS());
        world.advance(static_cast<double>(now - before) / 1e9);

        SDL_SetRenderDrawColor(renderer, 29, 43, 83, 255);
        SDL_RenderClear(renderer);
        world.draw({.center = {80, 60}, .width = 160, .height = 120}, list);
        particles.draw(list);
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
}
