// Draws the picture for the formula guide: each of its effects, at a moment that shows it well.
#include <motes/bake.hpp>
#include <motes/motes.hpp>

#include <array>
#include <fstream>
#include <iostream>

namespace {

constexpr int shot_side = 256;
constexpr int shots_in_a_row = 4;

struct Shot {
    const char* name;
    int ticks;
    motes::Vec2 center = {};
    float zoom = 1;
    float turn = 0; // Degrees in each tick.
};

constexpr std::array shots = {
    Shot{"cooling_sparks", 70, {25, -55}, 1.8F},
    Shot{"rose", 100},
    Shot{"galaxy", 120},
    Shot{"bolt", 14},
    Shot{"sword_trail", 26, {}, 1.7F, 14},
    Shot{"damage_number", 12, {0, -8}, 6},
    Shot{"blast", 17},
};

motes::Image take(const Shot& shot, const std::string& folder) {
    motes::World world;
    const motes::Instance instance = world.play(motes::load_effect(folder + "/" + shot.name + ".toml").value());
    for (int tick = 0; tick < shot.ticks; ++tick) {
        world.set_rotation(instance, shot.turn * static_cast<float>(tick));
        world.step();
    }
    motes::DrawList list;
    world.draw({.center = shot.center, .width = shot_side, .height = shot_side, .zoom = shot.zoom}, list);
    motes::Canvas canvas = motes::Canvas::create({.width = shot_side, .height = shot_side}).value();
    canvas.clear({20, 22, 36});
    canvas.draw(list);
    return canvas.to_image();
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: draw_formulas FOLDER FILE.png\n";
        return 2;
    }
    constexpr std::size_t side = shot_side;
    constexpr std::size_t width = shots_in_a_row * side;
    motes::Image sheet = {width, 2 * shot_side, std::vector<motes::Color>(width * 2 * side, {20, 22, 36})};
    for (std::size_t i = 0; i < shots.size(); ++i) {
        const motes::Image image = take(shots[i], argv[1]);
        const std::size_t row = i / shots_in_a_row;
        const std::size_t corner = row * side * width + i % shots_in_a_row * side + row * side / 2;
        for (std::size_t y = 0; y < side; ++y) {
            std::copy_n(&image.pixels[y * side], side, &sheet.pixels[corner + y * width]);
        }
    }
    std::ofstream file(argv[2], std::ios::binary);
    const motes::Diagnostics errors =
        motes::write_png(sheet, [&](std::string_view bytes) { return (file << bytes).good(); });
    std::cerr << to_string(errors);
    return errors.empty() ? 0 : 1;
}
