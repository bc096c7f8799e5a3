// Every material and pass, sorted and in a view that turns and zooms.
#include "determinism/busy_scene.hpp"

#include <motes/motes.hpp>

namespace motes::test {
namespace {

constexpr const char* materials_text = R"toml(
blur = { radius = 1, fade_time = 0.2, drift.y = -40, min_layer = 1 }

[[emitter]]
name = "puffs"
rate = 30
speed = [10, 70]
draw = "sprite"
sprite = "puff"
size = { from = 3, to = 28 }
spin = 80

[[emitter]]
like = "puffs"
ground = "birth"
dissolve = { hollow = 0.5, edge = 0.1, edge_color = "#f80" }
color_map = { colors.gradient = ["#203", "#f60", "#fff"], brightness = { from = 1, to = 0.2 } }
additive = { from = 1, to = 0 }

[[emitter]]
like = "puffs"
merge = { outline = 1 }
bloom = {}

[[emitter]]
like = "puffs"
distortion = {}

[[emitter]]
like = "puffs"
alpha = 0.2
layer = 1

[[emitter]]
rate = 60
offset = { x = "30 * sin(300 * time)", y = "20 * sin(900 * time)" }
draw = "ribbon"
sprite = "comet"
size = 9
ribbon = { softness = 0.5, turns = "round", tile = 11, scroll = 20 }
)toml";

} // namespace

Hashes run_materials(const WorldDef& def) {
    const Effect effect = load_effect_text(materials_text).value();
    World world(def);
    world.play(effect, {.scale = 0.9F});
    Canvas canvas = Canvas::create({.width = 96, .height = 96, .parallel_for = def.parallel_for}).value();
    DrawList list;
    Hashes hashes;
    for (int tick = 1; tick <= 40; ++tick) {
        world.step();
        if (tick % 10 == 0) {
            const auto share = static_cast<float>(tick) / 40;
            world.draw({.width = 96, .height = 96, .zoom = 2 * share, .rotation = 100 * share}, list,
                       {.sort = tick == 30 ? Sort::particles : Sort::none});
            canvas.clear({20, 30, 40});
            canvas.draw(list);
            hashes.add(world, canvas);
        }
    }
    return hashes;
}

} // namespace motes::test
