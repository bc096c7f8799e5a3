// Colliders, what particles do on meeting them, and shelter.
#include "support.hpp"

#include <cmath>
#include <random>

namespace motes::test {
namespace {

constexpr double skin = 0.03; // Particles keep a little off a surface.

// '#' is solid and '=' a platform. Tiles are 8 pixels, from (-16, 0).
struct Map {
    explicit Map(const std::vector<std::string>& lines) : columns(static_cast<int>(lines[0].size())) {
        kinds['#'] = Tile::solid;
        kinds['='] = Tile::platform;
        for (const std::string& line : lines) {
            cells += line;
        }
    }
    TileGrid grid() const {
        return {.cells = cells.data(),
                .columns = columns,
                .rows = static_cast<int>(cells.size()) / columns,
                .origin = {-16, 0},
                .tile_size = {8, 8},
                .kinds = kinds};
    }

    int columns;
    std::string cells;
    std::array<Tile, 128> kinds = {};
};

// The same level ground at y = 16, of each kind.
const Map ground_map({"    ", "    ", "####"});
const std::vector<ColliderDef> grounds = {{Plane{{0, 16}, {0, -3}}},           {Box{{0, 20}, {400, 8}}},
                                          {Box{{0, 20}, {8, 400}, 90}},        {Segment{{-200, 16}, {200, 16}}},
                                          {Segment{{200, 18}, {-200, 18}, 2}}, {ground_map.grid()}};

Particle only(const World& world) {
    return world.particles().at(0);
}

World world_with(const std::vector<ColliderDef>& colliders, double tick_rate = 60) {
    World world({.tick_rate = tick_rate});
    for (const ColliderDef& collider : colliders) {
        EXPECT_TRUE(world.add_collider(collider));
    }
    return world;
}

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

TEST(Collision, APlatformStopsOnlyWhatComesDownOnItsTop) {
    const Map map({"    ", "====", "    "});
    World world = world_with({{map.grid()}});
    world.play(single("speed = 100\ndirection = 270\ngravity = { y = 100 }\ncollision = { bounce = 0 }"),
               {.position = {0, 30}});
    world.play(single("speed = 30\ndirection = 0\ncollision = {}"), {.position = {-30, 12}});
    run(world, 180);
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 8}, skin));
    EXPECT_TRUE(is_near(world.particles().at(1).position, {60, 12}, 1e-3));
}

TEST(Collision, AGridReadsWideCellsPitchesAndTheGamesOwnAxes) {
    const std::array<std::uint16_t, 6> narrow = {0, 256, 9, 0, 0, 9};
    const std::array<std::uint32_t, 6> wide = {0, 0, 9, 0, 1U << 24U, 9};
    for (TileGrid grid : {TileGrid{.cells = narrow.data(), .cell_bytes = 2, .pitch = 6},
                          TileGrid{.cells = &wide[3], .cell_bytes = 4, .pitch = -12}}) {
        World world({.axes = {.pixels_per_unit = 16, .y_up = true}});
        grid.columns = grid.rows = 2;
        grid.origin = {1, 1};
        grid.tile_size = {0.5F, 2};
        const Collider map = world.add_collider({.shape = grid, .tag = 77});
        const Effect drop =
            single("speed = 160\ndirection = 90\ncollision = { type = 'die' }\nevents = { hit = true }");
        for (const float x : {1.25F, 1.75F, 2.25F}) {
            world.play(drop, {.position = {x, 9}});
        }
        const std::vector<Event> hits = events_of(world, 60);
        ASSERT_EQ(hits.size(), 1U);
        EXPECT_TRUE(hits[0].collider == map && hits[0].tag == 77 && hits[0].column == 1 && hits[0].row == 0);
        EXPECT_TRUE(is_near(hits[0].position, {1.75, 3}, skin));
        EXPECT_TRUE(hits[0].normal == (Vec2{0, 1}) && hits[0].velocity == (Vec2{0, -10}));
    }
}

TEST(Collision, OneBornInsideAWallComesOutTheNearestWayOrIsDroppedIfThereIsNone) {
    const Map rock({"###", "###", "###"});
    const auto born_at = [](const ColliderDef& collider, Vec2 place, const std::string& keys = "") {
        World world = world_with({collider});
        world.play(single("collision = { type = 'die' }\nevents = { hit = true, death = true }\n" + keys),
                   {.position = place});
        EXPECT_TRUE(events_of(world, 3).empty());
        return world.particles();
    };
    EXPECT_TRUE(is_near(born_at(grounds[0], {3, 500}).at(0).position, {3, 16}, skin));
    EXPECT_TRUE(is_near(born_at({Box{{}, {20, 20}}}, {7, 2}).at(0).position, {10, 2}, skin));
    EXPECT_TRUE(is_near(born_at({Circle{{}, 10}}, {3, 4}).at(0).position, {6, 8}, skin));
    EXPECT_TRUE(is_near(born_at({Circle{{}, 10}}, {}).at(0).position, {0, -10}, skin));
    EXPECT_TRUE(is_near(born_at({rock.grid()}, {-4, 3}).at(0).position, {-4, 0}, skin));
    EXPECT_TRUE(born_at({rock.grid()}, {-4, 12}).empty());
    EXPECT_TRUE(born_at(grounds[0], {3, 17}, "wrap = { width = 99 }").empty());
}

TEST(Collision, OneBornRightOnAThinWallLeavesOnTheSideItIsLaunchedTo) {
    for (const ColliderDef& wall : {ColliderDef{Segment{{50, -99}, {50, 99}}}, ColliderDef{Box{{50, 0}, {0, 99}}}}) {
        World world = world_with({wall});
        world.play(emitter("bursts = [{ count = 2, even = true }]\nspeed = 60\ncollision = {}"), {.position = {50, 0}});
        run(world, 10);
        EXPECT_TRUE(is_near(world.particles().at(0).position, 60, 2 * skin));
        EXPECT_TRUE(is_near(world.particles().at(1).position, 40, 2 * skin));
    }
}

TEST(Collision, AColliderThatWalksOnTheGroundSweepsDebrisAlong) {
    for (const ColliderDef& ground : grounds) {
        for (const bool is_round : {false, true}) {
            World world = world_with({ground});
            world.play(emitter(
                "bursts = [{ count = 20 }]\nlife = 9\nshape = { type = 'box', width = 8 }\ngravity = { y = 400 }\n"
                "collision = { bounce = 0, radius = [0, 1] }"));
            run(world, 30);
            const Collider foot = world.add_collider({Circle{{-99, 0}, 1}});
            for (int x = -16; x <= 6; x += 2) {
                const Vec2 at = {static_cast<float>(x), 10};
                world.set_collider(foot, is_round ? ColliderDef{Circle{at, 7}} : ColliderDef{Box{at, {10, 12}}});
                world.step();
            }
            const Spread xs = spread_of(world.particles(), [](const Particle& p) { return p.position.x; });
            const Spread ys = spread_of(world.particles(), [](const Particle& p) { return p.position.y; });
            EXPECT_TRUE(world.stats().particles == 20 && xs.low > 9 && ys.low > 14.9 && ys.high < 16)
                << is_round << " " << xs.low;
        }
    }
}

TEST(Collision, ASliderReportsOneHitAtAnyTickRate) {
    for (const int rate : {30, 144, 1000}) {
        World world = world_with({{Plane{{0, 1}, {1, -2}}}}, rate);
        world.play(
            single("gravity = { y = 100 }\ncollision = { type = 'slide', friction = 0 }\nevents = { hit = true }"));
        EXPECT_EQ(events_of(world, 3 * rate).size(), 1U) << rate;
    }
}

TEST(Collision, CollidersMoveGoAndAreChosenByCategory) {
    World world;
    const Collider lift = world.add_collider({.shape = Box{{0, 20}, {20, 8}}, .category = 2});
    for (const char* mask : {"3", "5"}) {
        world.play(single(std::string("gravity = { y = 500 }\ncollision = { bounce = 0, mask = ") + mask + " }"));
    }
    run(world, 30);
    EXPECT_GT(world.particles().at(1).position.y, 50);
    EXPECT_TRUE(world.set_collider(lift, {.shape = Box{{0, 17}, {20, 8}}, .category = 2}));
    world.step();
    EXPECT_TRUE(is_near(only(world).position, {0, 13}, skin));

    Snapshot snapshot;
    world.save(snapshot);
    const std::uint64_t hash = world.hash();
    world.remove_collider(lift);
    EXPECT_NE(world.hash(), hash);
    const Collider later = world.add_collider({Circle{{900, 0}, 1}});
    run(world, 30);
    EXPECT_GT(only(world).position.y, 50);
    EXPECT_FALSE(world.set_collider(lift, grounds[0]));
    world.restore(snapshot);
    EXPECT_TRUE(world.add_collider({Circle{{900, 0}, 1}}) != later && !world.set_collider(later, grounds[0]));
    run(world, 30);
    EXPECT_TRUE(is_near(only(world).position, {0, 13}, skin));
}

TEST(Collision, ABadColliderIsRefusedWithItsCause) {
    const auto grid_with = [](const auto& change) {
        TileGrid grid = ground_map.grid();
        change(grid);
        return ColliderDef{grid};
    };
    const std::vector<std::pair<ColliderDef, std::string>> bad = {
        {{}, "normal"},
        {{Box{{NAN, 0}, {1, 1}}}, "centre"},
        {{Box{{}, {-1, 1}}}, "width"},
        {{Circle{{}, -1}}, "radius"},
        {{Segment{{}, {INFINITY, 0}}}, "end"},
        {grid_with([](TileGrid& grid) { grid.cells = nullptr; }), "no cells"},
        {grid_with([](TileGrid& grid) { grid.cell_bytes = 3; }), "cell_bytes"},
        {grid_with([](TileGrid& grid) { grid.rows = 0; }), "rows"},
        {grid_with([](TileGrid& grid) { grid.pitch = 3; }), "pitch"},
        {grid_with([](TileGrid& grid) { grid.tile_size = {}; }), "tile's width"}};
    std::string said;
    World world({.log = [&](const Diagnostic& refusal) { said = refusal.message; }});
    for (const auto& [collider, cause] : bad) {
        EXPECT_FALSE(world.add_collider(collider));
        EXPECT_NE(said.find(cause), std::string::npos) << said;
    }
}

TEST(Collision, AmongHundredsOfCollidersEachRayHitsTheOneThatAPlainSearchFinds) {
    for (const std::size_t count : {20U, 600U}) {
        std::mt19937 random(1);
        const auto within = [&](std::size_t range) { return static_cast<float>(random() % (8 * range)) / 8; };
        std::vector<Circle> circles;
        World world;
        while (circles.size() < count) {
            const Circle circle = {{within(600) - 300, within(600) - 300}, 1 + within(count > 99 ? 3 : 30)};
            if (std::abs(point(circle.center)) > 40) {
                world.add_collider({.shape = circle, .tag = circles.size()});
                circles.push_back(circle);
            }
        }
        world.play(emitter("bursts = [{ count = 720, even = true }]\nspeed = 900\ncollision = { type = 'die' }\nevents "
                           "= { hit = true }"));
        std::map<std::uint32_t, std::uint64_t> expected;
        for (std::uint32_t id = 0; id < 720; ++id) {
            double nearest = HUGE_VAL;
            for (std::size_t i = 0; i < count; ++i) {
                const Complex seen = point(circles[i].center) * polar(1, -0.5 * id);
                const double entry =
                    seen.real() - std::sqrt(std::pow(circles[i].radius + 1.0 / 64, 2) - seen.imag() * seen.imag());
                if (entry > 0 && entry < nearest) {
                    nearest = entry;
                    expected[id] = i;
                }
            }
        }
        std::map<std::uint32_t, std::uint64_t> actual;
        for (const Event& hit : events_of(world, 60)) {
            actual[hit.id] = hit.tag;
        }
        EXPECT_GT(actual.size(), 200U);
        EXPECT_EQ(actual, expected);
    }
}

TEST(Collision, AnEffectsOwnFloorIsLaidAtEachBirthAndTheGameCanTurnItOff) {
    const Effect debris =
        emitter("rate = 2\nlife = 9\ngravity = { y = 900 }\ncollision = { type = 'stick', floor = 10 }");
    World world;
    const Instance source = world.play(debris, {.position = {0, 100}, .rotation = 90, .scale = 2});
    world.play(debris, {.own_floor = false});
    run(world, 29);
    world.teleport(source, {0, 0});
    run(world, 30);
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 120}, skin));
    EXPECT_TRUE(is_near(world.particles().at(1).position, {0, 20}, skin));
    EXPECT_GT(world.particles().at(2).position.y, 400);
}

TEST(Shelter, KeepsWeatherFromUnderARoofAlongItsSlantAndOnlyWithinItsDistance) {
    const Map planks({"========"});
    for (const ColliderDef& roof : {ColliderDef{Box{{16, 4}, {64, 8}}}, ColliderDef{planks.grid()}}) {
        // Those in the roof's shadow, and those beside it. The roof is above the tile, so nothing ever hits it.
        const auto census = [&](int shelter, int ticks) {
            World world = world_with({roof});
            const Instance rain =
                world.play(emitter("rate = 9000\nshape = { type = 'box', width = 400, height = 40 }\nwrap = { width = "
                                   "400, height = 40 }\n"
                                   "drift = { x = 50, y = 100 }\ncollision = { type = 'die', shelter = " +
                                   std::to_string(shelter) + " }"),
                           {.position = {-5000, 777}});
            world.teleport(rain, {0, 100});
            run(world, ticks);
            std::array<int, 2> counts = {};
            for (const Particle& p : world.particles()) {
                const float from = p.position.x - p.position.y / 2;
                counts[0] += from > -15 && from < 47 ? 1 : 0;
                counts[1] += from > -90 && from < -28 ? 1 : 0;
            }
            return counts;
        };
        for (const int ticks : {5, 90}) { // Mostly births, and mostly those that have re-entered.
            EXPECT_TRUE(census(150, ticks)[0] == 0 && census(150, ticks)[1] > 80) << ticks;
            EXPECT_GT(census(60, ticks)[0], 80);
        }
    }
}

TEST(Shelter, TheBuiltInWeatherHitsItsFloorWithinTwoSecondsUnlessThatIsOff) {
    for (const char* name : {"hail", "rain_splash"}) {
        EffectDef def = load_builtin_effect(name).value().def();
        def.emitters[0].events.hit = true;
        def.emitters[0].prewarm = 0;
        for (const bool own_floor : {true, false}) {
            World world;
            world.play(compile(def).value(), {.own_floor = own_floor});
            EXPECT_EQ(events_of(world, 120).size() > 100, own_floor) << name;
            EXPECT_EQ(spread_of(world.particles(), [](const Particle& p) { return p.position.y; }).high <= 100,
                      own_floor)
                << name;
        }
    }
}

} // namespace
} // namespace motes::test
