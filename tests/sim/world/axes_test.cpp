// A game that measures its world in its own way.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr Axes metres = {.pixels_per_unit = 16, .y_up = true};

TEST(Axes, AFileThatFallsInPixelsFallsInMetres) {
    const Effect ball = single("speed = 32\ndirection = 0\ngravity = { y = 160 }\ndraw = 'square'\nsize = 8");
    const Particle thrown = after(ball, 60, {.position = {1, 10}, .rotation = 90}, {.axes = metres}).at(0);
    // Straight up at 2 m/s, under 10 m/s² for a second.
    EXPECT_NEAR(thrown.position.x, 1, 1e-4);
    EXPECT_NEAR(thrown.position.y, 10 + 2 - 5, 1e-3);
    EXPECT_NEAR(thrown.velocity.y, 2 - 10, 1e-3);
    EXPECT_EQ(thrown.width, 0.5F);
    EXPECT_NEAR(std::remainder(thrown.rotation, 360), 90, 1e-3);
}

TEST(Axes, TheSameSceneInEitherAxesIsTheSameWorld) {
    const Effect jet = emitter("name = 'jet'\nrate = 200\nspeed = 40\ndirection = [0, 30]\ndraw = 'square'\nsize = 3");
    World pixels;
    World own({.axes = metres});
    const Instance a = pixels.play(jet, {.position = {16, -8}, .rotation = 20});
    const Instance b = own.play(jet, {.position = {1, 0.5F}, .rotation = -20});
    for (int frame = 0; frame < 2; ++frame) {
        run(pixels, 10);
        run(own, 10);
        frame == 0 ? pixels.move(a, {-8, 4}) : pixels.teleport(a, {4, 4});
        frame == 0 ? own.move(b, {-0.5F, -0.25F}) : own.teleport(b, {0.25F, -0.25F});
        pixels.set_rotation(a, -70);
        own.set_rotation(b, 70);
        pixels.emit_particle(a, "jet", {.position = Vec2{8, 8}, .velocity = Vec2{0, -16}, .size = 12, .rotation = 10});
        own.emit_particle(b, "jet",
                          {.position = Vec2{0.5F, -0.5F}, .velocity = Vec2{0, 1}, .size = 0.75F, .rotation = -10});
    }
    run(pixels, 5);
    run(own, 5);
    EXPECT_EQ(own.hash(), pixels.hash());
    const Image seen = picture(own, {.center = {0.5F, 0.25F}, .width = 96, .height = 96});
    EXPECT_GT(lit(seen).size(), 200U);
    EXPECT_EQ(seen.pixels, picture(pixels, {.center = {8, -4}, .width = 96, .height = 96}).pixels);
    EXPECT_EQ(own.bounds(b)->max.y, -pixels.bounds(a)->min.y / 16);
    EXPECT_EQ(own.bounds(b)->max.x, pixels.bounds(a)->max.x / 16);
}

TEST(Axes, ParticlesKeepStepWithAMapWhoseYIsUp) {
    World world({.axes = {.y_up = true}});
    world.play(single(""), {.position = {0.5F, 3.5F}});
    world.step();
    for (float camera = -2; camera < 2; camera += 0.25F) {
        // The game's cell 3 runs from 3 to 4 above its floored camera.
        const int row = -(4 - static_cast<int>(std::floor(camera)));
        EXPECT_EQ(lit(picture(world, {.center = {0, camera}, .width = 16, .height = 16})), (Pixels{{0, row}}));
    }
}

TEST(Axes, NumbersTooLargeInPixelsAreRefused) {
    int refusals = 0;
    const auto count = [&](const Diagnostic&) { ++refusals; };
    World world({.axes = {.pixels_per_unit = 1000}, .log = count});
    EXPECT_FALSE(world.play(single(""), {.position = {1e7F, 0}}));
    EXPECT_EQ(after(single("offset = { x = 3 }"), 1, {}, {.axes = {0}, .log = count}).at(0).position.x, 3);
    EXPECT_EQ(refusals, 2);
}

} // namespace
} // namespace motes::test
