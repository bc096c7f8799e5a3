// Draws on a Canvas what pictures.gd has Godot draw, and writes the premultiplied pixels to standard output.
//
//     godot_reference EFFECT ZOOM BACKGROUND
#include <motes/motes.hpp>

#include <cstdio>
#include <cstdlib>

int main(int count, char** arguments) {
    using namespace motes;
    if (count != 4) {
        return 2;
    }
    const std::string name = arguments[1];
    World world;
    world.play((name.ends_with(".toml") ? load_effect(name) : load_builtin_effect(name)).value(), {.seed = 7});
    std::vector<Color> pixels(std::size_t{128} * 128);
    Canvas canvas = Canvas::create({.width = 128, .height = 128, .pixels = pixels.data()}).value();
    DrawList list;
    for (int frame = 0; frame < 20; ++frame) {
        world.advance(1.0 / 60);
        world.draw({.width = 128, .height = 128, .zoom = std::strtof(arguments[2], nullptr)}, list);
        canvas.clear(parse_color(arguments[3]).value_or(Color{0, 0, 0, 0}));
        canvas.draw(list);
    }
    return std::fwrite(pixels.data(), sizeof(Color), pixels.size(), stdout) == pixels.size() ? 0 : 1;
}
