// Makes the README's animation from the frames that the example game has saved.
#include <motes/bake.hpp>

#include <SDL.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: capture_game FOLDER FILE.gif\n";
        return 2;
    }
    constexpr int ticks_in_a_frame = 2;
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(argv[1]), {});
    std::sort(files.begin(), files.end());
    const auto ticks = static_cast<int>(files.size());
    const auto read_frame = [&](int frame) {
        SDL_Surface* const saved =
            SDL_LoadBMP(files[static_cast<std::size_t>(frame) * ticks_in_a_frame].string().c_str());
        if (saved == nullptr) {
            return motes::Image{};
        }
        motes::Image image = {saved->w, saved->h};
        image.pixels.resize(static_cast<std::size_t>(saved->w) * static_cast<std::size_t>(saved->h));
        SDL_ConvertPixels(saved->w, saved->h, saved->format->format, saved->pixels, saved->pitch,
                          SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * saved->w);
        SDL_FreeSurface(saved);
        return image;
    };
    const int frames = ticks / ticks_in_a_frame;
    const motes::Image first = frames > 0 ? read_frame(0) : motes::Image();
    const auto draw = [&](const motes::FrameSink& take) {
        for (int frame = 0; frame < frames && take(read_frame(frame));) {
            ++frame;
        }
        return motes::Diagnostics();
    };
    std::ofstream file(argv[2], std::ios::binary);
    const motes::Diagnostics errors = motes::write_gif({.width = first.width,
                                                        .height = first.height,
                                                        .scale = 2,
                                                        .frame_count = frames,
                                                        .fps = 60.0 / ticks_in_a_frame,
                                                        .draw = draw},
                                                       [&](std::string_view bytes) { return (file << bytes).good(); });
    std::cerr << to_string(errors);
    return errors.empty() ? 0 : 1;
}
