// The engine against the plain reference, particle by particle, on every instruction set and at several tick rates.
#include "sim/reference.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr const char* preamble = R"(
palette = "pico8"
[params]
low = 2
high = 9
wind = { x = 30, y = -12 }
glow = "#3080ffc0"
)";

// Forces that are constant through a life are integrated exactly. Those on a curve are read at the middle of each
// tick, so their error falls with the square of its length.
void compare(const Effect& effect, double curve_error_at_30 = 0) {
    const reference::Source source = {
        .seed = 77, .start = {5, -3}, .velocity = {40, 25}, .rotation = 30, .scale = 1.5, .flip_x = true};
    constexpr int seconds = 3;
    const std::vector<reference::Particle> expected = reference::simulate(effect.def(), source, seconds);
    ASSERT_GT(expected.size(), 20U);
    for (const std::string_view simd : simd_names()) {
        for (const int rate : {30, 60, 144}) {
            SCOPED_TRACE(std::string(simd) + " at " + std::to_string(rate));
            World world({.tick_rate = static_cast<double>(rate), .simd = std::string(simd)});
            const Instance instance =
                world.play(effect, {.position = {5, -3}, .rotation = 30, .scale = 1.5, .flip_x = true, .seed = 77});
            for (int tick = 1; tick <= seconds * rate; ++tick) {
                const reference::Point at = source.start + source.velocity * (static_cast<double>(tick) / rate);
                world.move(instance, {static_cast<float>(at.real()), static_cast<float>(at.imag())});
                world.step();
            }
            const std::vector<Particle> actual = world.particles();
            ASSERT_EQ(actual.size(), expected.size());
            const double tolerance = 0.01 + curve_error_at_30 * 900 / (rate * rate);
            for (std::size_t i = 0; i < actual.size(); ++i) {
                const Particle& a = actual[i];
                const reference::Particle& e = expected[i];
                ASSERT_EQ(a.id, e.id);
                ASSERT_NEAR(a.age, e.age, 1e-5);
                ASSERT_NEAR(a.life, e.life, 1e-5);
                ASSERT_LT(std::abs(reference::Point(a.position.x, a.position.y) - e.position), tolerance);
                ASSERT_LT(std::abs(reference::Point(a.velocity.x, a.velocity.y) - e.velocity), tolerance);
                ASSERT_NEAR(a.rotation, e.rotation, tolerance);
                ASSERT_NEAR(a.width, e.size, 1e-3);
                const std::array color = {a.r, a.g, a.b, a.a};
                for (std::size_t c = 0; c < color.size(); ++c) {
                    ASSERT_NEAR(color.at(c), e.color.at(c), 1e-4);
                }
            }
        }
    }
}

TEST(Reference, Fountain) {
    EffectDef def = load_effect(MOTES_SOURCE_DIR "/bench/fountain.toml").value().def();
    def.params.at(0).value = 101.3;
    compare(compile(def).value());
}

TEST(Reference, RangesPicksAndParameters) {
    compare(emitter(R"(
name = "all"
rate = 61.7
life = { pick = [0.71, 1.33, "$low"] }
offset = { x = [-4, 4], y = "$high" }
shape = { type = "ring", radius = ["$high", "$low"] }
speed = [20, 90]
direction = { pick = [10, 100, 200, 250, 300] }
spread = [0, 40]
launch_scale = { x = [0.5, 2], y = -1 }
gravity = "$wind"
drag = { pick = [0, 0.001, 3, 45] }
drift = { x = [-5, 5], y = "$wind.x" }
wobble = { amplitude = { x = [1, 3], y = 2 }, frequency = [0.5, 4], phase = [0, 360] }
draw = "square"
size = { pick = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19] }
rotation = [-30, 30]
spin = ["$low", 100]
color = { between = ["$glow", 9] }
alpha = [0.2, 1]
)",
                    preamble));
}

TEST(Reference, CurvesOverLife) {
    compare(emitter(R"(
rate = 47.3
life = [1, 2]
speed = 50
gravity = { x = { from = -40, to = [20, 60] }, y = { curve = [0, 100, 20], scale = [0.5, 1] } }
drag = { from = 0, to = 2 }
wobble = { amplitude = { x = { from = 0, to = 5 } }, frequency = { from = 1, to = 2 }, phase = { from = 0, to = 90 } }
draw = "square"
size = { from = [4, 6], to = "$high", curve = [[0, 0], [0.1, 0.9], [0.3, 0.2], [0.4, 1], [0.7, 0.5], [0.8, 0.1], [1, 1]] }
spin = { curve = [90, -45] }
color = { pick = [{ gradient = [[0, 7], [0.2, "$glow"], [1, "#f000000a"]] }, { steps = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] }, 12] }
alpha = { curve = [1, 0.9, 0.5, 0.8, 0.2, 0.4, 0.1, 0.3, 1, 0.6, 0.7, 0.2, 0.9, 1, 0.5, 0.3, 0.2, 0.1, 0] }
)",
                    preamble),
            0.06);
}

TEST(Reference, CyclesAndCurvesOverTheEmitter) {
    compare(emitter(R"(
delay = [0.1, 0.3]
duration = [0.5, 0.9]
loop = true
rate = { curve = [[0, 5], [0.3, 150], [1, 20]], scale = [0.5, 1.5] }
bursts = [{ time = [0.1, 0.4], count = 5 }, { time = 0.05, count = { pick = [2, 9] } }]
life = { from = [1.5, 2], to = 0.5 }
shape = { type = "box", width = { from = 0, to = 40, over = "emitter" }, height = 7 }
speed = { curve = [10, 80, 30], over = "emitter" }
direction = { from = 0, to = 270, over = "emitter" }
gravity = { y = { from = 0, to = 90, over = "emitter" } }
drift = { x = { from = -9, to = 9, over = "emitter" } }
draw = "square"
size = { curve = [2, 8], scale = [1, 2], over = "emitter" }
rotation = { from = 0, to = 90, over = "emitter" }
color = { gradient = [8, 11, "$glow"], over = "emitter" }
)",
                    preamble));
}

} // namespace
} // namespace motes::test
