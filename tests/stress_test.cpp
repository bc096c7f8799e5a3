// Random calls with extreme numbers. Under the sanitizers this also shows that none reaches undefined behaviour.
#include "support.hpp"

#include <cmath>
#include <random>

namespace motes::test {
namespace {

constexpr const char* text = R"(
[params]
a = 1
b = 1
[[emitter]]
rate = { curve = [0, 90, 3], scale = "$a" }
bursts = [{ time = "$b", count = ["$a", 9] }, { count = 5 }]
delay = "$b"
duration = ["$a", 0.5]
loop = true
life = ["$a", "$b"]
speed = "$a"
direction = "$b"
gravity = { x = { from = "$a", to = "$b", curve = "in_elastic" } }
drag = "$b"
jitter = "$a"
wobble = { amplitude = { y = "$b" }, frequency = "$a" }
parallax = ["$a", "$b"]
draw = "streak"
streak = "$a"
size = "$b"
[[emitter]]
rate = "$b"
life = "$a"
space = "local"
shape = { type = "ring", radius = "$a" }
drift = { x = "$b" }
draw = "square"
size = { curve = [1, 0], scale = "$a" }
spin = "$b"
[[emitter]]
rate = 30
speed = "$b"
wrap = { width = 700, height = 900 }
draw = "circle"
size = ["$a", 3]
collision = { type = "stick", shelter = "$a", radius = "$b" }
[[emitter]]
distance_rate = "$a"
bursts = [{ count = 2, every = "$b", times = "$a", even = true }]
shape = { type = "line", from = { x = "$a" }, to = { y = "$b" } }
life = [0.1, "$b"]
speed = { from = "$a", to = "$b" }
outward = true
inherit_velocity = "$a"
friction = "$b"
linear_acceleration = "$a"
tangential_acceleration = "$b"
orbit = { speed = "$a" }
forces = [{ type = "attractor", offset = { x = "$b" }, strength = "$a", radius = "$b", absorb = "$a" }]
homing = { position = { x = "$a" }, start = 0.7 }
wind = "$a"
turbulence = { strength = "$b", size = "$a" }
collision = { bounce = "$a", friction = "$b", radius = "$a", floor = "$b" }
events = { hit = true, death = true }
spawn = [{ on = "hit", emitter = "1", count = "$a" }, { on = "path", emitter = "3", rate = "$b", depth = 1 },
         { on = "path", emitter = "4", rate = 30 }]
[[emitter]]
rate = 20
speed = "$a"
draw = "ribbon"
sprite = "beam"
size = { from = "$a", to = "$b" }
parallax = ["$b", 1]
[[emitter]]
rate = 9
speed = "$b"
draw = "sprite"
sprite = { pick = ["smoke", "s"] }
flipbook = { start = "$a", rate = "$b" }
size = "$a"
height = "$b"
size_scale = { x = "$b", y = "$a" }
pivot = { x = "$a", y = "$b" }
rotation = { from = "$a", to = "$b" }
stretch = "$a"
color = "#f80"
hue = "$b"
blend = "screen"
newest = "behind"
[[sprite]]
name = "s"
pixels = "#.|#|.##"
)";

TEST(Stress, RandomCallsKeepTheBooksStraightOnEveryInstructionSet) {
    const Effect effect = effect_from(text);
    const auto trial = [&](unsigned seed, std::string_view simd) {
        std::mt19937 random(seed);
        const auto number = [&] {
            constexpr std::array<float, 12> numbers = {0, 1, 1, 0.3F, 2.5F, -7, 90, 1e-30F, 1e4F, 1e9F, -1e9F, NAN};
            return numbers.at(random() % numbers.size());
        };
        World world({.max_particles = 300, .simd = std::string(simd)});
        std::vector<Instance> handles(6);
        const std::array<std::uint8_t, 4> cells = {1, 0, 0, 1};
        const Collider grid = world.add_collider({Circle{}});
        const Collider box = world.add_collider({Circle{}});
        Snapshot snapshot;
        DrawList list;
        Canvas canvas = Canvas::create({.width = 12, .height = 12}).value();
        Blur blur = Blur::create({.radius = 9, .feedback = 0.1F, .drift = {-1e4, 70}}).value();
        for (int call = 0; call < 1500; ++call) {
            Instance& handle = handles[random() % handles.size()];
            const Vec2 point = {number(), number()};
            const float value = number();
            switch (random() % 19) {
            case 0: world.kill(std::exchange(handle, world.play(effect))); break;
            case 1: world.move(handle, point); break;
            case 2: world.set_rotation(handle, value); break;
            case 3: world.set_scale(handle, value == 0 || value == 1e-30F ? 0.1F : value); break;
            case 4: world.set_time_scale(handle, value); break;
            case 5: world.set_param(handle, "a", double{value}); break;
            case 6: world.set_param(handle, "b", double{value}); break;
            case 7: world.set_paused(handle, value > 50); break;
            case 8: world.emit(handle, std::to_string(call % 3), {.position = point, .life = value, .size = 2}); break;
            case 9: value > 50 ? world.restore(snapshot) : world.save(snapshot); break;
            case 10:
                world.draw({.center = point, .width = 12, .height = 12, .snap = value > 0}, list);
                blur.update(list);
                canvas.draw(list);
                canvas.draw(blur);
                break;
            case 11: world.advance(value / 100); break;
            case 12: world.set_wind(point); break;
            case 13:
                world.set_collider(box, value > 1 ? ColliderDef{Box{point, {value, 3}, value}}
                                                  : ColliderDef{Segment{point, {value, 9}}});
                break;
            case 14:
                world.set_collider(
                    grid,
                    {TileGrid{
                        .cells = cells.data(), .columns = 2, .rows = 2, .origin = point, .tile_size = {value, 1}}});
                break;
            default: world.step(); break;
            }
            EXPECT_EQ(world.particles().size(), world.stats().particles);
            EXPECT_LE(world.stats().particles, 300U);
        }
        EXPECT_GT(world.stats().births, 300U);
        return std::pair(world.hash(), canvas.to_image().pixels);
    };
    for (unsigned seed = 0; seed < 4; ++seed) {
        EXPECT_TRUE(trial(seed, simd_names().front()) == trial(seed, simd_names().back())) << seed;
    }
}

} // namespace
} // namespace motes::test
