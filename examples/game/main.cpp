// A small platform game that uses motes. This file is its window and its loop; the particles are in particles.cpp.
#include "art.hpp"
#include "paint.hpp"
#include "script.hpp"

#include <chrono>
#include <iostream>
#include <thread>

namespace game {
namespace {

constexpr const char* help = R"(Break every gem.
  Left, Right   run          X, Space   fire the force field     W   rain or snow     P   pause
  Up, Z         jump         T          jump to the far side     S   slow motion      R   start again
To replay a script and save each frame: example_game "30 right, 1 right fire, 20" FOLDER
)";

class Console {
public:
    explicit Console(SDL_Renderer* renderer) : renderer_(renderer) {}

    void play() {
        using Clock = std::chrono::steady_clock;
        const auto length = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(tick_seconds));
        for (Clock::time_point due = Clock::now(); const std::optional<Buttons> buttons = read_keyboard();) {
            for (due = std::max(due, Clock::now() - 6 * length); due <= Clock::now(); due += length) {
                tick(*buttons);
            }
            draw();
            show();
            std::this_thread::sleep_until(due);
        }
    }

    /// Returns false if a frame could not be saved.
    bool record(const std::vector<Buttons>& script, const std::string& folder) {
        const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> frame(
            SDL_CreateRGBSurfaceWithFormat(0, screen_size, screen_size, 24, SDL_PIXELFORMAT_BGR24), SDL_FreeSurface);
        for (std::size_t number = 0; number < script.size(); ++number) {
            tick(script[number]);
            draw();
            const std::string file =
                folder + ("/" + std::to_string(1000000 + number).substr(1) + ".bmp"); // Six digits.
            if (SDL_RenderReadPixels(renderer_, nullptr, frame->format->format, frame->pixels, frame->pitch) != 0 ||
                SDL_SaveBMP(frame.get(), file.c_str()) != 0) {
                return false;
            }
            show();
        }
        SDL_RendererInfo info = {};
        SDL_GetRendererInfo(renderer_, &info);
        std::cout << "Drawn by " << info.name << '\n';
        std::cout << game_.gems.size() << " gems and " << game_.slimes.size() << " slimes are left\n";
        return true;
    }

private:
    void tick(const Buttons& buttons) {
        game_.tick(buttons);
        particles_.tick();
    }

    void draw() {
        SDL_SetRenderTarget(renderer_, screen_);
        paint(game_, particles_, renderer_, atlas_);
    }

    void show() {
        SDL_SetRenderTarget(renderer_, nullptr);
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        SDL_RenderCopy(renderer_, screen_, nullptr, nullptr);
        SDL_RenderPresent(renderer_);
    }

    SDL_Renderer* renderer_;
    SDL_Texture* atlas_ = make_atlas(renderer_);
    SDL_Texture* screen_ =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, screen_size, screen_size);
    Game game_;
    Particles particles_{game_, renderer_};
};

} // namespace
} // namespace game

int main(int count, char** arguments) {
    using namespace game;
    const std::optional<std::vector<Buttons>> script = count == 3 ? read_script(arguments[1]) : std::nullopt;
    if (!script) {
        (count == 1 ? std::cout : std::cerr) << help << std::flush;
    }
    if (count > 1 && !script) {
        return 2;
    }

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    bool ok =
        SDL_CreateWindowAndRenderer(5 * screen_size, 5 * screen_size, SDL_WINDOW_RESIZABLE, &window, &renderer) == 0;
    if (ok) {
        SDL_SetWindowTitle(window, "Arrows: run and jump   X: fire   T: far side   W: weather");
        SDL_RenderSetLogicalSize(renderer, screen_size, screen_size);
        SDL_RenderSetIntegerScale(renderer, SDL_TRUE);
        if (script) {
            ok = Console(renderer).record(*script, arguments[2]);
        } else {
            Console(renderer).play();
        }
    }
    if (!ok) {
        std::cerr << SDL_GetError() << '\n';
    }
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return ok ? 0 : 1;
}
