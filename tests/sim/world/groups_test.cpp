// Groups, and drawing a part of the world.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr Group level = {1};
constexpr Group menu = {-7};

std::vector<Particle> particles_of(const World& world, Instance instance) {
    std::vector<Particle> all = world.particles();
    std::erase_if(all, [&](const Particle& particle) { return particle.instance != instance; });
    return all;
}

float x_of(const World& world, Instance instance) {
    return particles_of(world, instance).at(0).position.x;
}

TEST(Groups, APauseHoldsMembersAndLateComersButNoOthers) {
    const Effect runner = single("speed = 60\ndirection = 0");
    World world;
    const Instance early = world.play(runner, {.group = level});
    const Instance other = world.play(runner, {.group = menu});
    run(world, 10);
    world.set_paused(level, true);
    const Instance late = world.play(runner, {.group = level});
    run(world, 20);
    EXPECT_NEAR(x_of(world, early), 10, 1e-3);
    EXPECT_NEAR(x_of(world, other), 30, 1e-3);
    EXPECT_TRUE(world.alive(late) && particles_of(world, late).empty());

    world.set_paused(level, false);
    run(world, 5);
    EXPECT_NEAR(x_of(world, early), 15, 1e-3);
    EXPECT_NEAR(x_of(world, late), 5, 1e-3);
}

TEST(Groups, AnInstanceKeepsItsOwnPauseAndTimeScale) {
    const Effect runner = single("speed = 60\ndirection = 0");
    World world;
    const Instance quick = world.play(runner, {.group = level, .time_scale = 3});
    const Instance held = world.play(runner, {.group = level});
    world.set_time_scale(level, 0.25F);
    run(world, 8);
    world.set_paused(held, true);
    world.set_paused(level, true);
    world.set_paused(level, false);
    run(world, 8);
    EXPECT_NEAR(x_of(world, quick), 16 * 0.75, 1e-3);
    EXPECT_NEAR(x_of(world, held), 8 * 0.25, 1e-3);

    world.set_group(quick, menu);
    run(world, 1);
    EXPECT_NEAR(x_of(world, quick), 16 * 0.75 + 3, 1e-3);
}

TEST(Groups, AMoveDuringAPauseLeavesNoTrail) {
    for (const bool leaves_the_group : {false, true}) {
        World world;
        const Instance torch = world.play(emitter("rate = 600"), {.group = level});
        run(world, 2);
        world.set_paused(level, true);
        run(world, 2);
        world.move(torch, {500, 0});
        leaves_the_group ? world.set_group(torch, menu) : world.set_paused(level, false);
        run(world, 1);
        ASSERT_EQ(world.stats().particles, 30U);
        for (const Particle& particle : world.particles()) {
            EXPECT_TRUE(particle.position.x == 0 || particle.position.x == 500) << particle.position.x;
        }
    }
}

TEST(Groups, StopAndKillEndOnlyPresentMembersAndReportEachOnce) {
    const Effect stream = emitter("rate = 60\nlife = 0.1");
    const Effect spray = emitter("rate = 600\nlife = 0.1");
    World world;
    const std::vector<Instance> doomed = {world.play(stream, {.group = level}), world.play(spray, {.group = level})};
    const Instance fading = world.play(stream, {.group = menu});
    const Instance spared = world.play(spray);
    run(world, 20);

    world.kill(level);
    world.kill(level);
    world.stop(menu);
    EXPECT_EQ(world.particles().size(), particles_of(world, fading).size() + particles_of(world, spared).size());
    const Instance next = world.play(stream, {.group = level});
    world.step();
    EXPECT_EQ(std::vector(world.finished().begin(), world.finished().end()), doomed);
    EXPECT_TRUE(world.alive(fading));
    run(world, 10);
    EXPECT_TRUE(!world.alive(fading) && world.alive(spared) && world.alive(next));
}

TEST(Groups, TheirPaceIsSavedAndHashed) {
    World world;
    const Instance runner = world.play(single("speed = 60\ndirection = 0"), {.group = level});
    const std::uint64_t plain = world.hash();
    world.set_time_scale(level, 0.5F);
    EXPECT_NE(world.hash(), plain);
    Snapshot slowed;
    ASSERT_TRUE(world.save(slowed));
    world.set_time_scale(level, 1);
    EXPECT_EQ(world.hash(), plain);

    ASSERT_TRUE(world.restore(slowed));
    world.set_time_scale(level, NAN);
    run(world, 10);
    EXPECT_NEAR(x_of(world, runner), 5, 1e-3);
}

TEST(Selection, LayersGroupAndInstanceEachNarrowWhatIsDrawn) {
    const Effect pair = effect_from("[[emitter]]\nbursts = [{ count = 1 }]\n"
                                    "[[emitter]]\nbursts = [{ count = 1 }]\noffset = { y = 1 }\nlayer = 2");
    World world;
    world.play(pair, {.position = {0, 0}});
    const Instance middle = world.play(pair, {.position = {1, 0}, .layer = 1, .group = level});
    world.play(pair, {.position = {2, 0}, .group = level});
    const Instance gone = world.play(pair, {.position = {3, 0}});
    world.step();
    world.kill(gone);

    const auto drawn = [&](const Selection& selection) {
        return lit(picture(world, {.width = 16, .height = 16}, black, selection));
    };
    EXPECT_EQ(drawn({}).size(), 6U);
    EXPECT_EQ(drawn({.max_layer = 0}), (Pixels{{0, 0}, {2, 0}}));
    EXPECT_EQ(drawn({.min_layer = 1, .max_layer = 2}), (Pixels{{1, 0}, {0, 1}, {2, 1}}));
    EXPECT_EQ(drawn({.group = Group{}}), (Pixels{{0, 0}, {0, 1}}));
    EXPECT_EQ(drawn({.min_layer = 2, .group = level}), (Pixels{{1, 1}, {2, 1}}));
    EXPECT_EQ(drawn({.instance = middle}), (Pixels{{1, 0}, {1, 1}}));
    EXPECT_EQ(drawn({.group = menu, .instance = middle}), Pixels{});
    EXPECT_EQ(drawn({.instance = gone}), Pixels{});
    EXPECT_EQ(drawn({.instance = Instance{}}), Pixels{});
    world.set_layer(middle, -5);
    EXPECT_EQ(drawn({.max_layer = -1}), (Pixels{{1, 0}, {1, 1}}));
}

TEST(Selection, LayersDrawnOneAfterAnotherMakeTheWholePicture) {
    const Effect cloud = emitter("rate = 300\nspeed = [0, 40]\ndraw = 'circle'\nsize = 7\n"
                                 "color = { between = ['#ff000080', '#0000ffc0'] }");
    World world;
    for (int i = 0; i < 9; ++i) {
        world.play(cloud, {.position = {static_cast<float>(3 * i), 0}, .layer = i % 3 - 1});
    }
    run(world, 30);
    const View view = {.width = 64, .height = 64};
    Canvas canvas = Canvas::create({.width = 64, .height = 64}).value();
    canvas.clear(black);
    DrawList list;
    for (const Selection& part : {Selection{.max_layer = -1}, Selection{0, 0}, Selection{.min_layer = 1}}) {
        world.draw(view, list, part);
        EXPECT_EQ(list.batches().size(), 1U);
        canvas.draw(list);
    }
    EXPECT_EQ(canvas.to_image().pixels, picture(world, view).pixels);
}

} // namespace
} // namespace motes::test
