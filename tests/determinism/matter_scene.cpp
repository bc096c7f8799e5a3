#include "determinism/busy_scene.hpp"

#include <motes/io.hpp>

namespace motes::test {
namespace {

// There is enough water for its work to be cut into chunks.
constexpr const char* mixture = R"(
format = 1

[[emitter]]
name = "water"
bursts = [{ count = 2100 }]
life = [0.1, 9]
shape = { type = "box", width = 170, height = 130 }
gravity = { y = 400 }
matter = { type = "liquid" }
events = { hit = true }

[[emitter]]
name = "goo"
rate = 200
life = 9
speed = 90
gravity = { y = 400 }
wind = 1
matter = { type = "liquid", viscosity = 0.7, cohesion = 0.6, weight = 1.2 }

[[emitter]]
name = "sand"
bursts = [{ count = 40 }]
life = 9
offset = { y = 78 }
shape = { type = "box", width = 170 }
gravity = { y = 900 }
matter = { type = "grain", spacing = 3 }

[[emitter]]
name = "fish"
bursts = [{ count = 50 }]
life = 9
speed = 40
flock = { sight = 30 }
)";

constexpr std::array<Vec2, 4> tank = {{{-90, -200}, {-90, 80}, {90, 80}, {90, -200}}};

} // namespace

Hashes run_matter(const WorldDef& def) {
    World world(def);
    world.add_collider({Chain{tank}});
    const Collider paddle = world.add_collider({Box{{0, 30}, {50, 6}}});
    world.play(compile(parse_effect(mixture).value()).value());
    world.set_wind({20, 0});
    Hashes hashes;
    Snapshot snapshot;
    for (int tick = 0; tick < 24; ++tick) {
        world.set_collider(paddle, {Box{{0, 30}, {50, 6}, 5 * static_cast<float>(tick)}});
        world.blast({.position = {50, 70}, .radius = 30, .speed = tick == 20 ? 200.0F : 0.0F});
        world.step();
        hashes.add(world.events());
        if (tick == 8) {
            world.save(snapshot);
        } else if (tick == 11) {
            world.restore(snapshot);
        }
    }
    hashes.add(world, Canvas::create({.width = 1, .height = 1}).value());
    return hashes;
}

} // namespace motes::test
