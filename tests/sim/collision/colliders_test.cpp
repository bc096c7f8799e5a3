// The game's colliders and an effect's own floor, what is born inside them, and the shelter they give.
#include "sim/collision/terrain.hpp"

#include <cmath>
#include <random>

namespace motes::test {
namespace {

TEST(Colliders, APlatformStopsOnlyWhatComesDownOnItsTop) {
    const Map map({"    ", "====", "    "});
    World world = world_with({{map.grid()}});
    world.play(single("speed = 100\ndirection = 270\ngravity = { y = 100 }\ncollision = { bounce = 0 }"),
               {.position = {0, 30}});
    world.play(single("speed = 30\ndirection = 0\ncollision = {}"), {.position = {-30, 12}});
    run(world, 180);
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 8}, skin));
    EXPECT_TRUE(is_near(world.particles().at(1).position, {60, 12}, 1e-3));
}

TEST(Colliders, AGridReadsWideCellsPitchesAndTheGamesOwnAxes) {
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

// The tiles about a crowd are copied and read a vector at a time; those about fast or scattered ones are not.
TEST(Colliders, NoneOfACrowdGetsPastATileOrIsStoppedWithoutOne) {
    constexpr int side = 64;
    constexpr float tile = 8;
    std::vector<std::uint16_t> cells;
    for (int i = 0; i < side * side; ++i) {
        const bool is_clearing = std::abs(i % side - side / 2) < 2 && std::abs(i / side - side / 2) < 2;
        cells.push_back(static_cast<std::uint16_t>(is_clearing ? 0 : i * 7919 % 101 % 23));
    }
    const std::array kinds = {Tile::empty, Tile::empty, Tile::solid};
    const auto is_solid = [&](Complex at) {
        const double column = std::floor(at.real() / tile) + side / 2.0;
        const double row = std::floor(at.imag() / tile) + side / 2.0;
        return std::min(column, row) >= 0 && std::max(column, row) < side &&
               cells[static_cast<std::size_t>(row * side + column)] == 2;
    };
    for (const std::string speed : {"[60, 400]", "[400, 2000]"}) {
        World world = world_with({{TileGrid{cells.data(), 2, side, side, 0, {-256, -256}, {tile, tile}, kinds}}});
        world.play(emitter(
            "bursts = [{ count = 4000 }]\nlife = 9\ncollision = { type = 'die' }\nevents = { hit = true }\nspeed = " +
            speed));
        const std::vector<Event> hits = events_of(world, 20);
        for (const Event& hit : hits) {
            ASSERT_EQ(cells[static_cast<std::size_t>(hit.row * side + hit.column)], 2);
        }
        for (const Particle& survivor : world.particles()) {
            for (int step = 1; step <= 300; ++step) {
                ASSERT_FALSE(is_solid(point(survivor.position) * (step / 300.0))) << survivor.id;
            }
        }
        EXPECT_GT(hits.size(), 500U);
        EXPECT_GT(world.stats().particles, 100U);
        EXPECT_EQ(hits.size() + world.stats().particles, 4000U);
    }
}

TEST(Colliders, OneBornInsideAWallComesOutTheNearestWayOrIsDroppedIfThereIsNone) {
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

TEST(Colliders, OneBornRightOnAThinWallLeavesOnTheSideItIsLaunchedTo) {
    for (const ColliderDef& wall : {ColliderDef{Segment{{50, -99}, {50, 99}}}, ColliderDef{Box{{50, 0}, {0, 99}}}}) {
        World world = world_with({wall});
        world.play(emitter("bursts = [{ count = 2, even = true }]\nspeed = 60\ncollision = {}"), {.position = {50, 0}});
        run(world, 10);
        EXPECT_TRUE(is_near(world.particles().at(0).position, 60, 2 * skin));
        EXPECT_TRUE(is_near(world.particles().at(1).position, 40, 2 * skin));
    }
}

TEST(Colliders, AColliderThatWalksOnTheGroundSweepsDebrisAlong) {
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

TEST(Colliders, CollidersMoveGoAndAreChosenByCategory) {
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

TEST(Colliders, ABadColliderIsRefusedWithItsCause) {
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

TEST(Colliders, AmongHundredsOfCollidersEachRayHitsTheOneThatAPlainSearchFinds) {
    for (const std::size_t count : {20U, 1500U}) {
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

TEST(Colliders, AnEffectsOwnFloorIsLaidAtEachBirthAndTheGameCanTurnItOff) {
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
        const auto count_in = [&](int shelter, int ticks) {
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
            EXPECT_TRUE(count_in(150, ticks)[0] == 0 && count_in(150, ticks)[1] > 80) << ticks;
            EXPECT_GT(count_in(60, ticks)[0], 80);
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
