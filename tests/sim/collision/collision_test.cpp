// What particles do on meeting a surface: bounce, slide, rest, stick or die, and never pass through.
#include "sim/collision/terrain.hpp"

#include <cmath>
#include <random>

namespace motes::test {
namespace {

TEST(Collision, BouncesFollowTheClosedFormOnEveryKindOfGroundAtAnyTickRate) {
    // It falls 100 px in 1 s and lands at 200 px/s, is back after 1 s more at 100 px/s, and leaves at 50.
    for (const ColliderDef& ground : grounds) {
        for (const int rate : {10, 50, 1000}) {
            for (const char* space : {"world", "local"}) {
                World world = world_with({ground}, rate);
                world.play(single(std::string("delay = 0.013\ngravity = { y = 100 }\ncollision = { bounce = 0.5, "
                                              "radius = 1 }\nspace = '") +
                                  space + "'"),
                           {.position = {0, -86}, .rotation = 30, .scale = 2});
                run(world, 23 * rate / 10);
                const double t = 0.3 - 0.013;
                EXPECT_TRUE(is_near(only(world).position, {0, 14 - 50 * t + 100 * t * t}, 0.1)) << rate << space;
                EXPECT_TRUE(is_near(only(world).velocity, {0, -50 + 200 * t}, 0.3)) << rate << space;
            }
        }
    }
}

TEST(Collision, ABounceReflectsAboutTheNormalAndLosesToFriction) {
    const auto outcome = [](const ColliderDef& collider, const std::string& keys) {
        World world = world_with({collider});
        world.play(single("speed = 600\ndirection = 0\ncollision = { " + keys + " }"));
        run(world, 30);
        return only(world).velocity;
    };
    const std::string perfect = "bounce = 1, friction = 0";
    EXPECT_TRUE(is_near(outcome({Plane{{50, 0}, {-1, -1}}}, perfect), {0, -600}, 0.01));
    EXPECT_TRUE(is_near(outcome({Box{{50, 5}, {100, 1}, -30}}, perfect), polar(600, -60), 0.01));
    EXPECT_TRUE(is_near(outcome({Circle{{50, 10}, 20}}, perfect), polar(600, 240), 1));
    EXPECT_TRUE(is_near(outcome({Segment{{50, 10}, {50, 99}, 20}}, perfect), polar(600, 240), 1));
    const double each = 600 / std::sqrt(2.0);
    EXPECT_TRUE(is_near(outcome({Plane{{50, 0}, {-1, -1}}}, "bounce = 0.5, friction = 0.2"),
                        polar(each * 0.5, 225) + polar(each * (1 - 0.2 * 1.5), -45), 0.01));
}

TEST(Collision, SlidingFollowsCoulombsLaw) {
    for (const int rate : {30, 144}) {
        const auto slid = [&](double slope, const std::string& keys) {
            const Complex normal = polar(1, slope - 90);
            World world =
                world_with({{Plane{{}, {static_cast<float>(normal.real()), static_cast<float>(normal.imag())}}}}, rate);
            world.play(single("gravity = { y = 100 }\ncollision = { type = 'slide', friction = 0.5 }\n" + keys));
            run(world, rate);
            return only(world).position;
        };
        EXPECT_TRUE(is_near(slid(0, "speed = 30\ndirection = 0"), 30 * 30 / 100.0, 0.1));
        EXPECT_TRUE(is_near(slid(45, ""), polar(50 * std::sqrt(0.5) * (1 - 0.5), 45), 0.1));
        EXPECT_TRUE(is_near(slid(25, ""), 0, 0.05));
        EXPECT_TRUE(is_near(slid(0, "drift = { x = 90, y = 20 }"), 90 - 0.5 * (20 + 100), 0.1));
        EXPECT_TRUE(is_near(slid(0, "drift = { x = 45 }"), 0, 0.6)); // It blows that far as it settles.
    }
}

TEST(Collision, ASliderCrossesTheSeamsBetweenTilesAndBetweenBoxes) {
    const Map map({"          ", "##########"});
    for (const auto& colliders : {std::vector<ColliderDef>{{map.grid()}},
                                  {{Box{{0, 12}, {16, 8}}}, {Box{{16, 12}, {16, 8}}}, {Box{{44, 12}, {40, 8}}}}}) {
        World world = world_with(colliders);
        world.play(single("speed = 50\ndirection = 0\ngravity = { y = 900 }\ncollision = { type = 'slide', friction = "
                          "0, radius = 2 }"),
                   {.position = {0, 6}});
        run(world, 60);
        EXPECT_TRUE(is_near(only(world).position, {50, 6}, skin));
    }
}

TEST(Collision, NothingPassesThroughAWallOfOneTileOrNoWidthAtAnySpeed) {
    // The diamond's tiles touch only at their corners.
    const Map room({"#####", "#   #", "#   #", "#   #", "#####"});
    const Map diamond({"  #  ", " # # ", "#   #", " # # ", "  #  "});
    const std::vector<std::vector<ColliderDef>> cages = {
        {{room.grid()}},
        {{diamond.grid()}},
        {{Segment{{-8, 8}, {16, 8}}}, {Segment{{16, 8}, {4, 32}}}, {Segment{{4, 32}, {-8, 8}}}},
        {{Box{{4, 8}, {24, 0}}}, {Box{{4, 32}, {24, 0}}}, {Box{{-8, 20}, {0, 24}}}, {Box{{16, 20}, {24, 0}, 90}}}};
    for (const std::vector<ColliderDef>& cage : cages) {
        for (const char* response : {"bounce = 1, friction = 0", "type = 'slide'", "type = 'stick'", "radius = 1.5"}) {
            World world = world_with(cage);
            world.play(emitter(std::string("bursts = [{ count = 400 }, { count = 8, even = true }]\nlife = 9\njitter = "
                                           "50\ngravity = { y = 500 }\n") +
                               "speed = { pick = [30, 1000, 1e5, 1e8] }\ncollision = { " + response + " }"),
                       {.position = {4, 20}});
            for (int tick = 0; tick < 60; ++tick) {
                world.step();
                ASSERT_EQ(world.stats().particles, 408U) << response;
                for (const Particle& p : world.particles()) {
                    ASSERT_TRUE(std::abs(p.position.x - 4) < 12 && std::abs(p.position.y - 20) < 12)
                        << response << " " << p.id;
                }
            }
        }
    }
}

TEST(Collision, ARestingParticleNeitherSinksNorJittersNorReportsHits) {
    std::vector<std::vector<ColliderDef>> beds = {{{Plane{{0, 16}, {0.3F, -1}}}},
                                                  {{Segment{{-99, -9}, {0, 16}}}, {Segment{{0, 16}, {99, -30}}}},
                                                  {{Segment{{-30, -99}, {0, 16}}}, {Segment{{0, 16}, {30, -99}}}},
                                                  {{Circle{{-9, 16}, 12}}, {Circle{{9, 16}, 12}}}};
    for (const ColliderDef& ground : grounds) {
        beds.push_back({ground});
    }
    for (std::size_t bed = 0; bed < beds.size(); ++bed) {
        for (const int rate : {30, 60, 500}) {
            SCOPED_TRACE(std::to_string(bed) + " at " + std::to_string(rate));
            World world = world_with(beds[bed], rate);
            const std::string friction = bed >= 1 && bed <= 3 ? "0.05" : "0.6";
            world.play(emitter(
                "bursts = [{ count = 20 }]\nlife = 99\nshape = { type = 'box', width = 4, height = 4 }\ngravity = { y "
                "= 400 }\n"
                "draw = 'square'\nspin = 90\nevents = { hit = true }\ncollision = { radius = [0, 1], friction = " +
                friction + " }"));
            run(world, 8 * rate);
            const std::vector<Particle> rested = world.particles();
            const Image image = picture(world, {.width = 64, .height = 64});
            ASSERT_EQ(rested.size(), 20U);
            for (int tick = 0; tick < 200; ++tick) {
                world.step();
                ASSERT_TRUE(world.events().empty());
                const std::vector<Particle> now = world.particles();
                for (std::size_t i = 0; i < rested.size(); ++i) {
                    ASSERT_TRUE(now[i].position == rested[i].position && now[i].velocity == Vec2{} &&
                                now[i].rotation == rested[i].rotation);
                    ASSERT_TRUE(now[i].position.y < 16 + (bed == 0 ? 9 : 0) && now[i].position.y > 5);
                }
            }
            EXPECT_TRUE(picture(world, {.width = 64, .height = 64, .between_ticks = 0.3F}).pixels == image.pixels);
        }
    }
}

TEST(Collision, NoneLeavesOrIsLostInRandomClutteredCages) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
        };
        const float far = seed % 2 == 0 ? 0 : 1e5F;
        const auto at = [&](Complex place) {
            return Vec2{far + static_cast<float>(place.real()), far + static_cast<float>(place.imag())};
        };
        const unsigned sides = 3 + seed % 5;
        const auto corner = [&](unsigned n) { return polar(90, 360.0 * n / sides + 17 * seed); };
        World world;
        for (unsigned n = 0; n < sides; ++n) {
            world.add_collider({Segment{at(corner(n)), at(corner(n + 1))}});
            world.add_collider({Circle{at({between(-60, 60), between(25, 70)}), between(0, 12)}});
            world.add_collider(
                {Box{at({between(-60, 60), between(25, 70)}), {between(0, 25), between(0, 12)}, between(0, 180)}});
        }
        world.play(emitter("bursts = [{ count = 40 }]\nlife = 9\nspeed = [0, 900]\ngravity = { y = 400 }\n"
                           "collision = { bounce = [0, 0.9], friction = [0, 0.6], radius = { pick = [0, 1] } }"),
                   {.position = at(0)});
        run(world, 180);
        ASSERT_EQ(world.stats().particles, 40U) << seed;
        for (const Particle& p : world.particles()) {
            for (unsigned n = 0; n < sides; ++n) {
                ASSERT_GT(((point(p.position) - point(at(corner(n)))) / (corner(n + 1) - corner(n))).imag(), 0) << seed;
            }
        }
    }
}

TEST(Collision, RestsFarFromTheOriginAndUnderDriftJitterAndWobble) {
    for (const float far : {0.0F, 1e6F}) {
        World world = world_with({{Plane{{0, far + 16}, {0, -1}}}});
        world.play(single("drift = { y = 60 }\njitter = 4\nwobble = { amplitude = { x = 3 } }\ncollision = {}"),
                   {.position = {0, far}});
        run(world, 60);
        const Particle landed = only(world);
        run(world, 200);
        EXPECT_TRUE(only(world).position == landed.position && landed.velocity == Vec2{});
        EXPECT_TRUE(landed.position.y < far + 16 && landed.position.y > far + 14);
    }
}

TEST(Collision, AStuckParticleStaysUntilTheGameDigsItsTileAway) {
    Map map({"####", "    ", "    ", "####"});
    World world = world_with({{map.grid()}});
    world.play(single("speed = 300\ndirection = 270\ngravity = { y = 100 }\ncollision = { type = 'stick' }"),
               {.position = {3, 20}});
    run(world, 100);
    EXPECT_TRUE(is_near(only(world).position, {3, 8}, skin));
    map.cells[2] = ' ';
    run(world, 100);
    EXPECT_TRUE(is_near(only(world).position, {3, 24}, skin));
}

TEST(Collision, OneThatDiesIsDrawnUpToTheWallAndNoFurther) {
    World world = world_with({{Plane{{25.5F, 0}, {-1, 0}}}});
    world.play(single("speed = 600\ndirection = 0\ncollision = { type = 'die' }"), {.position = {0.5F, 0}});
    run(world, 3);
    EXPECT_EQ(world.stats().particles, 0U);
    EXPECT_EQ(lit(picture(world, {.width = 99, .height = 9, .between_ticks = 0.4F})), (Pixels{{24, 0}}));
    EXPECT_TRUE(lit(picture(world, {.width = 99, .height = 9, .between_ticks = 0.6F})).empty());
}

TEST(Collision, AStreakDoesNotStickThroughWhatItBouncedOff) {
    World world;
    world.play(
        single("speed = 300\ndirection = 90\ndraw = 'streak'\nstreak = 1\ncollision = { floor = 12, bounce = 1 }"));
    run(world, 4);
    const Pixels streak = lit(picture(world, {.width = 9, .height = 99}));
    EXPECT_TRUE(streak.begin()->second == 3 && streak.rbegin()->second == 11);
}

TEST(Collision, ALaunchThatFollowsACurveBouncesToo) {
    World world = world_with({{Plane{{20, 0}, {-1, 0}}}});
    world.play(single("life = 2\nspeed = { from = 100, to = 0 }\ndirection = 0\ncollision = { bounce = 1 }"));
    run(world, 60);
    EXPECT_TRUE(is_near(only(world).velocity, -50, 1));
    EXPECT_TRUE(is_near(only(world).position, 40 - 75, 1));
}

TEST(Collision, ASliderReportsOneHitAtAnyTickRate) {
    for (const int rate : {30, 144, 1000}) {
        World world = world_with({{Plane{{0, 1}, {1, -2}}}}, rate);
        world.play(
            single("gravity = { y = 100 }\ncollision = { type = 'slide', friction = 0 }\nevents = { hit = true }"));
        EXPECT_EQ(events_of(world, 3 * rate).size(), 1U) << rate;
    }
}

TEST(Collision, ScatterTurnsABounceEvenlyWithinItsConeAndKeepsItsSpeed) {
    const std::vector<Particle> bounced = after(emitter("bursts = [{ count = 4000 }]\nspeed = 600\ndirection = 90\n"
                                                        "collision = { floor = 50, bounce = 0.5, scatter = 60 }"),
                                                30);
    const Spread angle = spread_of(bounced, [](const Particle& p) {
        return std::arg(point(p.velocity) * Complex(0, 1)) * 180 / std::numbers::pi;
    });
    EXPECT_TRUE(angle.low >= -30.01 && angle.low < -29 && angle.high > 29 && angle.high <= 30.01);
    EXPECT_NEAR(angle.deviation, 60 / std::sqrt(12), 0.5);
    const Spread speed = spread_of(bounced, [](const Particle& p) { return std::abs(point(p.velocity)); });
    EXPECT_TRUE(speed.low > 299.9 && speed.high < 300.1);
}

TEST(Collision, WhatScattersNeverGoesThroughAndComesToRest) {
    for (const Particle& p : after(emitter("bursts = [{ count = 500 }]\nlife = 99\nspeed = 300\ngravity = { y = 400 }\n"
                                           "collision = { floor = 50, friction = 0.3, scatter = 180 }"),
                                   900)) {
        ASSERT_TRUE(p.position.y < 50 && p.position.y > 49.9 && p.velocity == Vec2()) << p.position.y;
    }
}

TEST(Collision, ALandingBelowMinSpeedIsNoHit) {
    // It lands at 200, 100, 50 and 25 px/s, at twice that when its scale is 2.
    for (const float scale : {1.0F, 2.0F}) {
        World world;
        world.play(single("gravity = { y = 400 }\ncollision = { floor = 50, min_speed = 40 }\nevents = { hit = true }"),
                   {.scale = scale});
        EXPECT_EQ(events_of(world, 180).size(), 3U);
    }
}

} // namespace
} // namespace motes::test
