// Random calls on an effect whose every setting is a parameter, so that the game's extreme numbers reach each stage.
#include "support/random_calls.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr const char* stress_effect = R"(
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
deceleration = "$b"
linear_acceleration = "$a"
tangential_acceleration = "$b"
orbit = { angular_speed = "$a" }
forces = [{ type = "attractor", offset = { x = "$b" }, strength = "$a", radius = "$b", absorb = "$a" }]
homing = { position = { x = "$a" }, start = 0.7 }
wind = "$a"
turbulence = { speed = "$b", size = "$a" }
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
    const std::vector effects = {effect_from(stress_effect)};
    for (unsigned seed = 0; seed < 4; ++seed) {
        const Outcome expected = make_random_calls(effects, seed, 1500, simd_names().front());
        EXPECT_GT(expected.births, 300U);
        EXPECT_TRUE(make_random_calls(effects, seed, 1500, simd_names().back()) == expected) << seed;
    }
}

} // namespace
} // namespace motes::test
