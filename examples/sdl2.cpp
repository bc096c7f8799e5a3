// motes on an SDL_Renderer: a fire follows the mouse, and a click shatters a gem. Esc quits.
#include <motes/motes.hpp>
#include <motes/sdl2.hpp>

#include <SDL.h>

void run(SDL_Renderer* renderer) {
    const motes::Effect shards = motes::load_builtin_effect("gem_shards").value();
    motes::World world;
    motes::DrawList list;
    motes::Sdl2Renderer particles(renderer);
    const motes::Instance fire = world.play(motes::load_builtin_effect("fireball").value(), {.position = {80, 60}});

    const auto in_world = [](int x, int y) {
        return motes::Vec2{static_cast<float>(x) / 4, static_cast<float>(y) / 4};
    };
    for (Uint64 before = SDL_GetTicks64();;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
                return;
            }
            if (event.type == SDL_MOUSEMOTION) {
                world.move(fire, in_world(event.motion.x, event.motion.y));
            } else if (event.type == SDL_MOUSEBUTTONDOWN) {
                world.play(shards, {.position = in_world(event.button.x, event.button.y)});
            }
        }
        const Uint64 now = SDL_GetTicks64();
        world.advance(static_cast<double>(now - before) / 1000);
        before = now;

        SDL_SetRenderDrawColor(renderer, 29, 43, 83, 255);
        SDL_RenderClear(renderer);
        world.draw({.center = {80, 60}, .width = 640, .height = 480, .zoom = 4}, list);
        particles.draw(list);
        SDL_RenderPresent(renderer);
    }
}

int main() {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    run(renderer);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
}
