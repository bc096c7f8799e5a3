// Colliders that move: they sweep, push and carry particles, at any speed and at any rate of frames and ticks.
#include "sim/collision/terrain.hpp"

#include <cmath>

namespace motes::test {
namespace {

using Placing = std::function<ColliderDef(float seconds)>;

struct Rates {
    int ticks;
    int frames;
};

constexpr std::array all_rates = {Rates{30, 30}, Rates{60, 60}, Rates{144, 144}, Rates{60, 144}, Rates{144, 30}};

// The collider has one tick at its first place, and then follows `placing` for so long.
Collider drive(World& world, const Placing& placing, int frames_a_second, double seconds,
               const std::function<void(float)>& check = {}) {
    const Collider collider = world.add_collider(placing(0));
    world.step();
    for (int frame = 1; frame <= seconds * frames_a_second; ++frame) {
        const float time = static_cast<float>(frame) / static_cast<float>(frames_a_second);
        EXPECT_TRUE(world.set_collider(collider, placing(time)));
        world.advance(1.0 / frames_a_second);
        if (check) {
            check(time);
        }
    }
    EXPECT_TRUE(is_sound(world));
    return collider;
}

// An upright wall of each kind, whose right side is at x.
std::vector<ColliderDef> paddles_at(float x) {
    static constexpr std::array<Vec2, 4> corners = {{{-8, -50}, {0, -50}, {0, 50}, {-8, 50}}};
    static constexpr std::array<Vec2, 3> line = {{{0, -50}, {0, 7}, {0, 50}}};
    static constexpr std::array<std::uint8_t, 2> cells = {1, 1};
    const TileGrid grid = {
        .cells = cells.data(), .columns = 1, .rows = 2, .origin = {x - 8, -40}, .tile_size = {8, 50}};
    TileGrid copied = grid;
    copied.copy = true;
    return {{Box{{x - 4, 0}, {8, 100}}},
            {Segment{{x, -50}, {x, 50}}},
            {Circle{{x - 9, 0}, 9}},
            {Plane{{x, 0}, {1, 0}}},
            {Polygon{corners, {x, 0}}},
            {Chain{line, {x, 0}}},
            {Chain{.points = line, .position = {x, 0}, .one_sided = true}},
            {grid},
            {copied}};
}

TEST(MovingColliders, APaddleOfAnyKindSendsAParticleOffAtItsSpeedAndTheBounce) {
    for (std::size_t kind = 0; kind < paddles_at(0).size(); ++kind) {
        for (const auto [ticks, frames] : all_rates) {
            for (const float speed : {20.0F, 300.0F, 30000.0F}) {
                for (const double bounce : {0.0, 0.5, 1.0}) {
                    SCOPED_TRACE(testing::Message()
                                 << kind << " " << ticks << " " << frames << " " << speed << " " << bounce);
                    World world({.tick_rate = 1.0 * ticks});
                    world.play(single("collision = { bounce = " + std::to_string(bounce) + " }"), {.position = {5, 0}});
                    drive(
                        world, [&](float time) { return paddles_at(speed * time)[kind]; }, frames, 0.5);
                    EXPECT_GT(only(world).position.x, speed * 0.5);
                    EXPECT_TRUE(is_near(only(world).velocity, speed * (1 + bounce), speed * 0.01));
                }
            }
        }
    }
}

TEST(MovingColliders, AHitHasItsPlaceAndMomentAndIsReportedOnce) {
    for (const std::string response : {"die", "stick", "bounce", "slide"}) {
        World world;
        world.play(single("events = { hit = true }\ncollision = { type = '" + response + "' }"), {.position = {42, 0}});
        std::vector<Event> hits;
        const Collider paddle = drive(
            world, [](float time) { return paddles_at(300 * time)[0]; }, 60, 0.5,
            [&](float) { hits.insert(hits.end(), world.events().begin(), world.events().end()); });
        ASSERT_EQ(hits.size(), 1U) << response;
        EXPECT_TRUE(hits[0].collider == paddle && hits[0].normal == (Vec2{1, 0}) && hits[0].velocity == Vec2{});
        EXPECT_TRUE(is_near(hits[0].position, 42, skin));
    }
}

TEST(MovingColliders, APlatformCarriesWhatLiesOnItAfterTheSlipThatFrictionAllows) {
    for (const auto [ticks, frames] : all_rates) {
        for (const double friction : {0.0, 0.25, 1.0}) {
            World world({.tick_rate = 1.0 * ticks});
            world.play(single("gravity = { y = 400 }\ncollision = { friction = " + std::to_string(friction) + " }"));
            drive(
                world,
                [](float time) {
                    return ColliderDef{Box{{60 * std::max(time - 0.5F, 0.0F), 4.1F}, {400, 8}}};
                },
                frames, 2.5);
            // It slips by v^2 / (2 * friction * g), less up to one frame's step.
            const double expected = friction > 0 ? 120 - 60 * 60 / (2 * friction * 400) : 0;
            EXPECT_NEAR(only(world).position.x, expected, friction > 0 ? 2.1 : 0.001) << ticks << " " << frames;
            EXPECT_TRUE(is_near(only(world).velocity, friction > 0 ? 60 : 0, 0.01));
        }
    }
}

TEST(MovingColliders, DebrisRidesQuietlyOnALiftThatMovesInWholePixelsOrAtARateOfItsOwn) {
    const std::vector<std::function<float(float)>> ways = {[](float time) { return 25 * time; },
                                                           [](float time) { return std::floor(25 * time); },
                                                           [](float time) { return 25 * std::floor(50 * time) / 50; }};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        for (const float up : {1.0F, -1.0F}) {
            for (const int frames : {60, 144}) {
                World world;
                world.play(single("gravity = { y = 400 }\nevents = { hit = true }\ncollision = { friction = 0.8 }"));
                Vec2 settled;
                const auto place = [&](float time) { return Vec2{ways[way](time), 4.1F - up * ways[way](time)}; };
                drive(
                    world,
                    [&](float time) {
                        return ColliderDef{Box{place(time), {40, 8}}};
                    },
                    frames, 4,
                    [&](float time) {
                        const Vec2 offset = only(world).position - place(time);
                        settled = time < 1.5 ? offset : settled;
                        ASSERT_TRUE(time < 1.5 || world.events().empty())
                            << way << " " << up << " " << frames << " " << time;
                        ASSERT_TRUE(is_near(offset, point(settled), 2.1))
                            << way << " " << up << " " << frames << " " << time;
                    });
            }
        }
    }
}

TEST(MovingColliders, WhatIsStuckGoesRoundWithAWheelAndFliesOffAtItsTangent) {
    for (const auto& [rate, is_round] : {std::pair(30, false), {60, true}, {144, false}, {144, true}}) {
        World world({.tick_rate = 1.0 * rate});
        world.play(single("speed = 300\ndirection = 180\ncollision = { type = 'stick' }"), {.position = {21, 0}});
        const Collider wheel = drive(
            world,
            [is_round = is_round](float time) {
                return is_round ? ColliderDef{Circle{{}, 20, 450 * time}} : ColliderDef{Box{{}, {40, 40}, 450 * time}};
            },
            rate, 1);
        EXPECT_TRUE(is_near(only(world).position, polar(20, 90), skin));
        world.remove_collider(wheel);
        world.step();
        EXPECT_NEAR(std::abs(point(only(world).velocity)), 20 * 450 * std::numbers::pi / 180, 0.5);
        EXPECT_LT(only(world).velocity.x, -140);
    }
}

TEST(MovingColliders, ABladeThatTurnsFarInATickHitsOnlyWhatItsArcCovers) {
    static constexpr std::array<Vec2, 2> blade = {{{10, 0}, {100, 0}}};
    World world;
    world.play(emitter("bursts = [{ count = 2000 }]\nlife = 9\nshape = { type = 'disc', radius = 130 }\ncollision = { "
                       "type = 'die' }"));
    const Collider sword = world.add_collider({Chain{blade}});
    world.step();
    const std::vector<Particle> before = world.particles();
    world.set_collider(sword, {Chain{.points = blade, .rotation = 170}});
    world.step();
    std::set<std::uint32_t> left;
    for (const Particle& p : world.particles()) {
        left.insert(p.id);
    }
    for (const Particle& p : before) {
        const double angle = std::arg(point(p.position)) * 180 / std::numbers::pi;
        const double depth =
            std::min({std::abs(point(p.position)) - 10, 100 - std::abs(point(p.position)), angle, 170 - angle});
        EXPECT_TRUE(std::abs(depth) < 0.3 || left.contains(p.id) == (depth < 0)) << p.position.x << " " << p.position.y;
    }
}

TEST(MovingColliders, NothingLeavesAThinCageThatIsShakenAndSpun) {
    static constexpr std::array<Vec2, 4> cage = {{{-30, -20}, {30, -20}, {30, 20}, {-30, 20}}};
    for (const int rate : {30, 60, 144}) {
        for (const char* response : {"bounce = 0.5", "type = 'slide'", "type = 'stick'", "radius = 2"}) {
            World world({.tick_rate = 1.0 * rate});
            world.play(emitter(
                std::string(
                    "bursts = [{ count = 60 }]\nlife = 9\nspeed = [0, 300]\ngravity = { y = 400 }\ncollision = { ") +
                response + " }"));
            const auto place = [](float time) { return Vec2{200 * std::sin(9 * time), 90 * std::sin(14 * time)}; };
            const auto turn = [](float time) { return 400 * time * time; };
            drive(
                world,
                [&](float time) {
                    return ColliderDef{Chain{cage, place(time), turn(time), 0, true}};
                },
                rate, 1.5,
                [&](float time) {
                    ASSERT_EQ(world.stats().particles, 60U) << rate << response;
                    for (const Particle& p : world.particles()) {
                        const Complex inside = point(p.position - place(time)) * polar(1, -turn(time));
                        ASSERT_TRUE(std::abs(inside.real()) < 30 && std::abs(inside.imag()) < 20)
                            << rate << response << time;
                    }
                });
        }
    }
}

TEST(MovingColliders, APloughKeepsSleepingDebrisAheadOfItAndAboveTheGround) {
    for (const ColliderDef& ground : {grounds[0], grounds[3]}) {
        for (const auto [ticks, frames] : all_rates) {
            for (const float lean : {0.0F, 6.0F, -6.0F}) {
                World world = world_with({ground}, ticks);
                world.play(emitter(
                    "bursts = [{ count = 20 }]\nlife = 9\nshape = { type = 'box', width = 30 }\ngravity = { y = 400 }\n"
                    "collision = { bounce = 0, friction = 0.6 }"));
                run(world, ticks);
                drive(
                    world,
                    [&](float time) {
                        return ColliderDef{Segment{{200 * time - 40 - lean, 26}, {200 * time - 40 + lean, 6}}};
                    },
                    frames, 0.5);
                const Spread xs = spread_of(world.particles(), [](const Particle& p) { return p.position.x; });
                const Spread ys = spread_of(world.particles(), [](const Particle& p) { return p.position.y; });
                EXPECT_TRUE(world.stats().particles == 20 && xs.low > 57 && ys.high < 16)
                    << ticks << " " << frames << " " << lean << " " << xs.low;
            }
        }
    }
}

TEST(MovingColliders, WhatIsCrushedNeverGoesThroughTheWall) {
    World world = world_with({grounds[3]});
    world.play(emitter("bursts = [{ count = 20 }]\nlife = 9\nshape = { type = 'box', width = 10 }\ngravity = { y = 400 "
                       "}\ncollision = {}"));
    run(world, 90);
    drive(
        world,
        [](float time) {
            return ColliderDef{Box{{0, -20 + 120 * time}, {20, 40}}};
        },
        60, 0.25);
    ASSERT_EQ(world.stats().particles, 20U);
    for (const Particle& p : world.particles()) {
        EXPECT_TRUE(p.position.y < 16 && std::abs(p.position.x) > 10);
    }
}

TEST(MovingColliders, NoneIsPressedThroughTheWallsOfARoomWhereThingsThrashAbout) {
    static constexpr std::array<Vec2, 5> room = {{{0, 40}, {40, 10}, {25, -30}, {-25, -30}, {-40, 10}}};
    static constexpr std::array<Vec2, 3> wedge = {{{-9, 5}, {0, -12}, {14, 6}}};
    for (unsigned seed = 0; seed < 12; ++seed) {
        World world = world_with({{Chain{.points = room, .closed = true, .one_sided = seed % 2 == 0}}}, 30);
        world.play(emitter("bursts = [{ count = 100 }]\nlife = 9\nspeed = [0, 300]\ngravity = { y = 400 }\n"
                           "collision = { bounce = [0, 0.5], friction = [0, 0.3] }"),
                   {.seed = seed});
        const auto placing = [&](std::size_t which, float time) {
            const Vec2 at = {25 * std::sin((3 + static_cast<float>(which)) * time + static_cast<float>(seed)),
                             28 + 12 * std::sin(5 * time)};
            return std::array<ColliderDef, 3>{
                {{Circle{at, 9}}, {Polygon{wedge, at, 300 * time}}, {Box{at, {30, 6}, -200 * time}}}}[which];
        };
        const std::array things = {world.add_collider(placing(0, 0)), world.add_collider(placing(1, 0)),
                                   world.add_collider(placing(2, 0))};
        for (int tick = 0; tick < 60; ++tick) {
            for (std::size_t which = 0; which < things.size(); ++which) {
                world.set_collider(things[which], placing(which, static_cast<float>(tick) / 30));
            }
            world.step();
        }
        EXPECT_GT(world.stats().particles, 20U) << seed; // The rest were crushed.
        for (const Particle& p : world.particles()) {
            for (std::size_t n = 0; n < room.size(); ++n) {
                ASSERT_LT((point(p.position - room[n]) / point(room[(n + 1) % room.size()] - room[n])).imag(), 0)
                    << seed;
            }
        }
    }
}

TEST(MovingColliders, OneJumpsIfItIsTeleportedOrNewOrBecomesAnotherShape) {
    const auto ends_at = [](const std::function<void(World&, Collider)>& change, int ticks_before = 1) {
        World world;
        world.play(single("collision = {}"), {.position = {40, 0}});
        const Collider paddle = world.add_collider(paddles_at(0)[0]);
        run(world, ticks_before);
        change(world, paddle);
        run(world, 9);
        return only(world).position;
    };
    const auto move = [](World& world, Collider it) { world.set_collider(it, paddles_at(100)[0]); };
    EXPECT_TRUE(is_near(ends_at(move), 100, 2 * skin)); // One move by itself gives no speed.
    EXPECT_EQ(ends_at(move, 0), (Vec2{40, 0}));
    EXPECT_EQ(ends_at([](World& world, Collider it) { world.teleport_collider(it, paddles_at(100)[0]); }),
              (Vec2{40, 0}));
    EXPECT_EQ(ends_at([](World& world, Collider it) { world.set_collider(it, paddles_at(100)[1]); }), (Vec2{40, 0}));
    EXPECT_TRUE(
        is_near(ends_at([](World& world, Collider it) { world.teleport_collider(it, paddles_at(42)[0]); }), 42, skin));
}

TEST(MovingColliders, APlaneThatFollowsTheCameraIsNoConveyorAndASegmentMaySwapItsEnds) {
    for (const Placing& ground : {Placing([](float time) {
                                      return ColliderDef{Plane{{500 * time, 1}, {0, -1}}};
                                  }),
                                  Placing([](float time) {
                                      const float side = std::fmod(time * 60, 2.0F) < 1 ? 50 : -50;
                                      return ColliderDef{Segment{{-side, 1}, {side, 1}}};
                                  })}) {
        World world;
        world.play(single("gravity = { y = 400 }\ncollision = { friction = 1 }"), {.position = {20, 0}});
        drive(world, ground, 60, 1);
        EXPECT_TRUE(is_near(only(world).position, {20, 1}, skin));
    }
}

TEST(MovingColliders, InSlowMotionAParticleStillKeepsPaceWithWhatPushesIt) {
    World world;
    world.play(single("collision = { bounce = 0 }"), {.position = {20, 0}, .time_scale = 0.25F});
    const Collider paddle = drive(
        world, [](float time) { return paddles_at(120 * time)[0]; }, 60, 0.5);
    world.remove_collider(paddle);
    run(world, 30);
    EXPECT_TRUE(is_near(only(world).position, 120, 0.5));
}

TEST(MovingColliders, BirthsAreOnTheSideOfAFastWallWhereTheirMomentPutsThem) {
    World world;
    world.play(emitter("rate = 600\nlife = 9\ncollision = { bounce = 0 }"));
    drive(
        world, [](float time) { return paddles_at(6000 * time - 255)[1]; }, 60, 0.2);
    // It passes the emitter 0.0425 s after the first tick.
    const std::vector<Particle> all = world.particles();
    EXPECT_EQ(std::count_if(all.begin(), all.end(), [](const Particle& p) { return p.position.x > 900; }), 36);
}

TEST(MovingColliders, RollbackInTheMiddleOfAMoveGivesTheSameBits) {
    World world({.seed = 3});
    world.play(emitter("rate = 900\nlife = 2\nspeed = [0, 90]\ngravity = { y = 400 }\ncollision = {}"));
    const auto placing = [](int frame) {
        return ColliderDef{Box{{static_cast<float>(frame % 50), 30}, {90, 8}, static_cast<float>(frame)}};
    };
    const Collider box = world.add_collider(placing(0));
    const auto play = [&](int first, int last) {
        for (int frame = first; frame < last; ++frame) {
            world.set_collider(box, placing(frame));
            world.advance(1 / 144.0);
        }
        return world.hash();
    };
    play(0, 100);
    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t hash = play(100, 200);
    play(7, 30);
    world.restore(snapshot);
    EXPECT_EQ(play(100, 200), hash);
}

TEST(LocalParticles, AreSweptAsTheirInstanceMovesAndTurns) {
    for (const auto [ticks, frames] : all_rates) {
        World world = world_with({{Segment{{50, -99}, {50, 99}}}, {Segment{{-520, 0}, {-520, 99}}}}, ticks);
        const Instance walker = world.play(single("space = 'local'\ncollision = {}"));
        const Instance turner = world.play(single("space = 'local'\noffset = { y = 40 }\ncollision = { type = 'die' }"),
                                           {.position = {-500, 0}});
        world.step();
        for (int frame = 1; frame <= frames / 2; ++frame) {
            world.move(walker, {2000.0F * static_cast<float>(frame) / static_cast<float>(frames), 0});
            world.set_rotation(turner, 120.0F * static_cast<float>(frame) / static_cast<float>(frames));
            world.advance(1.0 / frames);
        }
        EXPECT_EQ(world.stats().particles, 1U);
        EXPECT_TRUE(is_near(only(world).position, 50, 2 * skin)) << ticks << " " << frames;
        world.teleport(walker, world.position(walker) + Vec2{100, 0});
        world.step();
        EXPECT_TRUE(is_near(only(world).position, 150, 2 * skin));
    }
}

} // namespace
} // namespace motes::test
