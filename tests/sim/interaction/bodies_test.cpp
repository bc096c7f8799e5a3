// What all matter shares: which particles meet, what the game can do to them, and what their history rules out.
#include "sim/interaction/tank.hpp"

#include <motes/bake.hpp>

namespace motes::test {
namespace {

Effect tap(const std::string& keys = "") {
    return emitter("rate = 60\nlife = 1000\nspeed = [0, 20]\ngravity = { y = 500 }\nmatter = { type = 'liquid' }\n" +
                   keys);
}

TEST(Bodies, EffectsShareOneIfTheyAgreeOnGroupAndSpacing) {
    const std::array<std::pair<const char*, bool>, 4> cases = {{{"type = 'liquid'", true},
                                                                {"type = 'grain'", true},
                                                                {"type = 'liquid', group = 'oil'", false},
                                                                {"type = 'liquid', spacing = 3.9", false}}};
    for (const auto& [settings, is_borne] : cases) {
        World world;
        add_tank(world, 40);
        fill(world, matter("type = 'grain'"), {}, 10, 10);
        const Instance upper = fill(world, matter(settings), {0, -10 * row_height}, 10, 4);
        run(world, 120);
        EXPECT_NEAR(mean_of(world, upper, &Particle::position).imag(), (is_borne ? -12 : -2) * row_height, 4)
            << settings;
    }
}

TEST(Bodies, AHundredThousandBornOnOnePointComeApartGently) {
    for (const char* const keys : {"matter = { type = 'liquid' }", "matter = { type = 'grain' }", "flock = {}"}) {
        World world;
        world.play(emitter(std::string("bursts = [{ count = 100000 }]\nlife = 9\n") + keys));
        run(world, 4);
        EXPECT_EQ(world.count_in({{-100, -100}, {100, 100}}), 100000U) << keys;
        EXPECT_GT(speeds_in(world).mean, 0) << keys;
        EXPECT_LT(world.stats().peak_bytes, 100000U * 1000) << keys;
    }
}

TEST(Bodies, MatterTellsOfItsHitsButNotOfResting) {
    World world;
    const Collider floor = world.add_collider({.shape = Plane{{0, 0}, {0, -1}}, .tag = 7});
    fill(world, matter("type = 'grain'", "gravity = { y = 500 }\nevents = { hit = true }"), {0, -90}, 1, 1);
    const std::vector<Event> events = events_of(world, 120);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_TRUE(events[0].collider == floor && events[0].tag == 7);
    EXPECT_TRUE(is_near(events[0].velocity, {0, std::sqrt(2 * 500 * 90)}, 5));
    EXPECT_TRUE(is_near(events[0].position, {1, -2}, 0.1));
    EXPECT_TRUE(is_near(events[0].normal, {0, -1}, 1e-6));
}

TEST(Bodies, MatterLiesOnItsOwnFloorAndOnlyOnCollidersInItsMask) {
    World world;
    world.add_collider({.shape = Plane{{0, 20}, {0, -1}}, .category = 2});
    world.play(tap("collision = { floor = 50, mask = 1 }\nduration = 1"));
    run(world, 180);
    EXPECT_EQ(world.count_in({{-1000, 40}, {1000, 50}}), 60U);
}

TEST(Bodies, MatterIsPushedOutOfAColliderThatAppearsOnIt) {
    World world;
    add_tank(world, 120);
    fill(world, matter("type = 'liquid'"), {}, 30, 12);
    run(world, 30);
    world.add_collider({Box{{60, -22}, {20, 20}}});
    run(world, 30);
    EXPECT_EQ(world.count_in({{50, -32}, {70, -12}}), 0U);
    EXPECT_EQ(world.count_in({{0, -500}, {120, 0}}), 360U);
}

TEST(Bodies, ARollbackRepeatsEveryBitThroughSleepAndWaking) {
    World world;
    add_tank(world, 200);
    fill(world, matter("type = 'grain'"), {80, 0}, 10, 10);
    world.play(tap("delay = 3"), {.position = {100, -90}});
    run(world, 20);
    Snapshot snapshot;
    ASSERT_TRUE(world.save(snapshot));
    run(world, 300);
    World other;
    ASSERT_TRUE(other.restore(snapshot));
    run(other, 300);
    EXPECT_EQ(other.hash(), world.hash());
    EXPECT_EQ(places_in(other), places_in(world));
}

TEST(Bodies, ASeekAndAPrewarmGiveWhatPlayingGives) {
    const auto places_after = [](const Effect& effect, double seek, int ticks) {
        World world;
        add_tank(world, 60);
        world.step();
        const Instance instance = world.play(effect, {.position = {30, -50}, .seed = 3});
        EXPECT_TRUE(seek == 0 || world.seek(instance, seek));
        run(world, ticks);
        return places_in(world);
    };
    const std::vector<Vec2> played = places_after(tap(), 0, 180);
    EXPECT_EQ(played.size(), 180U);
    EXPECT_EQ(places_after(tap(), 2, 60), played);
    EXPECT_EQ(places_after(tap("prewarm = 2"), 0, 60), played);
}

TEST(Bodies, ASeekThatIsTooLongAndAPeriodAreRefusedAndChangeNothing) {
    std::vector<Problem> problems;
    World world({.log = [&](const Diagnostic& it) { problems.push_back(it.problem); }});
    const Instance instance = world.play(tap());
    run(world, 30);
    const std::uint64_t before = world.hash();
    EXPECT_FALSE(world.seek(instance, 900000));
    EXPECT_FALSE(world.play(tap(), {.period_ticks = 60}));
    EXPECT_EQ(world.hash(), before);
    EXPECT_EQ(problems, (std::vector{Problem::too_large, Problem::unsupported}));
    EXPECT_TRUE(is_sound(world));
    EXPECT_FALSE(bake(tap(), {.loop = true}));
}

TEST(Bodies, WhatCannotGoWithMatterIsRefusedByName) {
    for (const std::string line :
         {"space = 'local'", "flock = {}", "wrap = { width = 99 }", "collision.type = 'stick'"}) {
        const std::string key = line.substr(0, line.find(' '));
        const auto parsed = parse_effect("format = 1\n[[emitter]]\nrate = 1\nmatter = {}\n" + line);
        const std::vector<Diagnostic> found = parsed ? compile(parsed.value()).diagnostics() : parsed.diagnostics();
        ASSERT_EQ(found.size(), 1U) << key;
        EXPECT_EQ(found[0].problem, Problem::unsupported) << key;
        EXPECT_TRUE(found[0].key.ends_with(key)) << found[0].key;
    }
}

TEST(Regions, ABlastFadesToItsEdgeAndReachesAnyParticleInTheGamesAxes) {
    for (const char* const keys : {"", "speed = 0.001", "matter = {}", "space = 'local'"}) {
        World world({.axes = {10, true}});
        const Effect effect = single(keys);
        for (const float x : {11.0F, 13.0F, 15.0F}) {
            world.play(effect, {.position = {x, 5}, .rotation = 30, .scale = 2});
        }
        world.step();
        world.blast({.position = {10, 5}, .radius = 4, .speed = 8, .velocity = {0, 4}});
        world.step();
        const std::vector<Particle> all = world.particles();
        EXPECT_TRUE(is_near(all.at(0).velocity, Complex(8, 4) * 0.75, 0.01)) << keys;
        EXPECT_TRUE(is_near(all.at(1).velocity, Complex(8, 4) * 0.25, 0.01)) << keys;
        EXPECT_TRUE(is_near(all.at(2).velocity, 0, 0.01)) << keys;
        EXPECT_TRUE(is_near(all.at(0).position, Complex(11, 5) + Complex(8, 4) * 0.75 / 60.0, 0.001)) << keys;
    }
}

TEST(Regions, ACountAgreesWithTheListOfParticles) {
    World world({.axes = {2, true}});
    const Effect effect = emitter("name = 'a'\nrate = 300\nlife = [0.1, 1]\nspeed = [0, 90]\n"
                                  "[[emitter]]\nlike = 'a'\nname = 'b'\nspace = 'local'");
    world.play(effect);
    const Instance second = world.play(effect, {.position = {9, 4}, .rotation = 40, .scale = 0.7F});
    run(world, 70);
    const Bounds box = {{-3, 1}, {14, 30}};
    std::vector<Particle> inside = world.particles();
    std::erase_if(inside, [&](const Particle& it) {
        return it.position.x < box.min.x || it.position.x > box.max.x || it.position.y < box.min.y ||
               it.position.y > box.max.y;
    });
    EXPECT_GT(inside.size(), 100U);
    EXPECT_EQ(world.count_in(box), inside.size());
    EXPECT_EQ(world.count_in(box, {}, "b"), of("b", inside).size());
    std::erase_if(inside, [&](const Particle& it) { return it.instance != second; });
    EXPECT_EQ(world.count_in(box, {.instance = second}), inside.size());
}

} // namespace
} // namespace motes::test
