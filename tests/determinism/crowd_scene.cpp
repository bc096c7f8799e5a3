#include "determinism/busy_scene.hpp"

#include <motes/io.hpp>

namespace motes::test {
namespace {

constexpr const char* crowd = R"(
format = 1

[[emitter]]
name = "dust"
rate = 3000
bursts = [{ count = 900 }]
life = [0.02, 0.2]
shape = { type = "disc", radius = 30 }
speed = [0, 600]
turbulence = { speed = 200 }
collision = { type = "bounce" }
events = { hit = true }
color = { gradient = ["#fff", "#f80", "#40000000"] }
spawn = [{ on = "death", emitter = "sparks", chance = 0.1 }]

[[emitter]]
name = "sparks"
life = 0.05
speed = 300
draw = "streak"
blend = "add"
color = "#246"

[[emitter]]
name = "puffs"
rate = 200
life = 0.1
speed = [100, 900]
draw = "sprite"
sprite = "glow"
size = [2, 9]
rotation = { pick = [0, 30] }

[[emitter]]
name = "trail"
rate = 100
life = 0.1
speed = 900
draw = "ribbon"
size = 2
)";

} // namespace

Hashes run_crowd(const WorldDef& def) {
    World world(def);
    world.add_collider({.shape = Circle{{20, 10}, 4}});
    const Effect effect = compile(parse_effect(crowd).value()).value();
    for (int i = 0; i < 40; ++i) {
        world.play(effect, {.position = {static_cast<float>(i * 7 - 140), static_cast<float>(i % 5 * 30 - 60)}});
    }
    const std::span<const Color> pico8 = named_palette("pico8");
    CanvasDef settings = {
        .width = 256, .height = 192, .palette = {pico8.begin(), pico8.end()}, .parallel_for = def.parallel_for};
    Canvas rgba = Canvas::create(settings).value();
    settings.format = PixelFormat::indexed8;
    Canvas indexed = Canvas::create(settings).value();
    Blur blur = Blur::create({.radius = 2}).value();
    DrawList list;
    Hashes hashes;
    for (int tick = 1; tick <= 6; ++tick) {
        world.step();
        hashes.add(world.events());
        if (tick % 3 == 0) {
            world.draw({.width = settings.width, .height = settings.height, .between_ticks = 0.5F}, list);
            blur.update(list);
            for (Canvas* const canvas : {&rgba, &indexed}) {
                canvas->draw(blur);
                canvas->draw(list);
            }
            hashes.add(world, rgba);
            Image picture = indexed.to_image();
            hashes.add(world, Canvas::create({picture.width, picture.height, {}, {}, picture.pixels.data()}).value());
        }
    }
    return hashes;
}

} // namespace motes::test
