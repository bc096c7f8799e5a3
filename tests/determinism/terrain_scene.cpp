#include "determinism/busy_scene.hpp"

#include <motes/io.hpp>

namespace motes::test {
namespace {

constexpr const char* debris = R"(
format = 1

[[emitter]]
name = "gravel"
rate = 500
life = 2
shape = { type = "box", width = 150 }
speed = [0, 120]
gravity = { y = 900 }
wind = 1
collision = { bounce = [0, 0.4], friction = [0.1, 1.5], radius = { pick = [0, 1.5] }, scatter = 30 }
events = { hit = true }

[[emitter]]
like = "gravel"
name = "mud"
rate = 80
space = "local"
collision = { type = "stick" }
)";

constexpr std::array<Vec2, 5> outline = {{{-12, -4}, {0, -9}, {13, -3}, {9, 6}, {-8, 7}}};

TileGrid hills(float y, bool is_copied) {
    static constexpr std::array<std::uint8_t, 22> cells = {0, 5, 6, 1, 7,  8, 0, 2, 3, 4, 0,
                                                           1, 1, 9, 0, 10, 1, 1, 0, 1, 1, 1};
    static constexpr std::array kinds = {Tile::empty,         Tile::solid,           Tile::platform,
                                         Tile::slope_up,      Tile::slope_down,      Tile::slope_up_low,
                                         Tile::slope_up_high, Tile::slope_down_high, Tile::slope_down_low,
                                         Tile::ceiling_up,    Tile::ceiling_down};
    return {cells.data(), 1, 11, 2, 0, {is_copied ? -90.0F : 0.0F, y}, {9, 10}, kinds, is_copied};
}

} // namespace

Hashes run_terrain(const WorldDef& def) {
    World world(def);
    const Collider grid = world.add_collider({hills(25, true)});
    world.add_collider({hills(30, false)});
    world.add_collider({Polygon{outline, {-40, 12}, 10, 1}});
    world.add_collider({Chain{.points = outline, .position = {40, 18}, .one_sided = true}});
    world.add_collider({Plane{{0, 55}, {0.1F, -1}}});
    const Collider drum = world.add_collider({Chain{outline, {}, 0, 0, true}});
    const Collider plough = world.add_collider({Polygon{outline, {-90, 45}}});
    const Instance instance = world.play(compile(parse_effect(debris).value()).value());
    const Canvas canvas = Canvas::create({.width = 1, .height = 1}).value();
    Hashes hashes;
    for (int frame = 0; frame < 70; ++frame) {
        const auto n = static_cast<float>(frame);
        world.set_collider(drum, {Chain{outline, {n / 4, 0}, n * n / 4, 0, true}});
        world.set_collider(plough, {Polygon{outline, {2.5F * n - 90, 45}}});
        world.set_tile(grid, frame % 11, 0, static_cast<Tile>(frame % 7));
        world.set_wind({frame % 30 < 20 ? 0.0F : 300.0F, 0});
        world.move(instance, {frame < 40 ? 0 : n - 40, 0});
        world.advance(1 / 53.0);
        hashes.add(world.events());
    }
    hashes.add(world, canvas);
    return hashes;
}

} // namespace motes::test
