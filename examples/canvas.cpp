// motes with no renderer at all: draws a fire in software, and saves it as fire.ppm.
#include <motes/motes.hpp>

#include <fstream>
#include <iostream>

int main() {
    motes::World world;
    world.play(motes::load_builtin_effect("fireball").value());
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
    }

    motes::DrawList list;
    world.draw({.center = {0, -8}, .width = 256, .height = 256, .zoom = 6}, list);
    motes::Canvas canvas = motes::Canvas::create({.width = 256, .height = 256}).value();
    canvas.clear({29, 43, 83});
    canvas.draw(list);

    std::ofstream file("fire.ppm", std::ios::binary);
    file << "P6 256 256 255\n";
    for (const motes::Color pixel : canvas.to_image().pixels) {
        file << pixel.r << pixel.g << pixel.b;
    }
    std::cout << (file.flush() ? "Saved" : "Could not save") << " fire.ppm\n";
    return file ? 0 : 1;
}
