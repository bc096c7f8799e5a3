// motes on OpenGL, in a game that measures in metres with y up: sparks circle the window. Esc quits.
// SDL only opens the window.
#include <motes/motes.hpp>
#include <motes/opengl.hpp>

#include <SDL.h>
#include <SDL_opengl.h>

#include <cmath>

constexpr const char* sparks = R"(
[[emitter]]
rate = 2000
life = [0.5, 1.5]
speed = [10, 90]
gravity = { y = 60 }
draw = "square"
size = { from = [3, 8], to = 0 }
spin = [-200, 200]
color = { gradient = ["#ffc060", "#ff4010", "#6020c000"] }
blend = "add"
)";

void run(SDL_Window* window, motes::OpenGlRenderer particles) {
    const auto clear = reinterpret_cast<decltype(&glClear)>(SDL_GL_GetProcAddress("glClear"));
    motes::World world({.axes = {.pixels_per_unit = 100, .y_up = true}});
    motes::DrawList list;
    const motes::Instance comet = world.play(motes::load_effect_text(sparks).value(), {.position = {2, 0}});

    float angle = 0;
    for (Uint64 before = SDL_GetTicks64();
         !SDL_QuitRequested() && !SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_ESCAPE];) {
        const Uint64 now = SDL_GetTicks64();
        const float dt = static_cast<float>(now - before) / 1000;
        before = now;
        angle += 3 * dt;
        world.move(comet, {2 * std::cos(angle), 1.4F * std::sin(angle)});
        world.advance(dt);

        clear(GL_COLOR_BUFFER_BIT);
        world.draw({.width = 640, .height = 480, .snap = false}, list);
        particles.draw(list);
        SDL_GL_SwapWindow(window);
    }
}

int main() {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* const window =
        SDL_CreateWindow("motes", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 480, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    run(window, motes::OpenGlRenderer::create(SDL_GL_GetProcAddress).value());
    SDL_Quit();
}
