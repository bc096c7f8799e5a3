// Liquids, against experiment and the laws that they must keep.
#include "sim/interaction/tank.hpp"

namespace motes::test {
namespace {

using Liquid = AtEachRate;
INSTANTIATE_TEST_SUITE_P(Ticks, Liquid, tick_rates());

Effect water(const std::string& more = "") {
    return matter("type = 'liquid'" + more);
}

double front_of(const World& world) {
    return spread_of(world.particles(), [](const Particle& it) { return it.position.x; }).high + spacing / 2;
}

// Martin and Moyce (1952) let go a column that was twice as high as it was wide.
TEST_P(Liquid, ADamBreaksAsInTheLaboratory) {
    constexpr std::array<std::pair<double, double>, 6> fronts = {
        {{0.83, 1.22}, {1.22, 1.47}, {2.00, 2.29}, {2.55, 3.00}, {3.35, 4.13}, {4.03, 4.94}}};
    constexpr double width = 20 * spacing;
    World world = new_world();
    add_tank(world, 10 * width);
    fill(world, water(), {}, 20, 46);
    int ticks = 0;
    for (const auto& [time, front] : fronts) {
        const int due = static_cast<int>(std::lround(time / std::sqrt(2 * 500 / width) * GetParam()));
        run(world, due - std::exchange(ticks, due));
        EXPECT_NEAR(front_of(world) / width, front, 0.15 * front) << time;
    }
}

TEST_P(Liquid, ItKeepsItsVolume) {
    for (const int rows : {10, 20}) {
        World world = new_world();
        add_tank(world, 30 * spacing);
        fill(world, water(), {}, 15, 2 * rows);
        wait(world, 8);
        EXPECT_NEAR(depth_between(world, 0, 30 * spacing), rows * row_height, 0.05 * rows * row_height);
    }
}

TEST_P(Liquid, ItFindsOneLevelInBothArmsOfATube) {
    World world = new_world();
    add_tank(world, 100);
    world.add_collider({Box{{50, -540}, {20, 1000}}});
    fill(world, water(), {}, 10, 70);
    wait(world, 30);
    EXPECT_GT(depth_between(world, 0, 40), 60);
    EXPECT_NEAR(depth_between(world, 0, 40), depth_between(world, 60, 100), spacing);
}

TEST_P(Liquid, APoolComesToRestLevelAndStaysSo) {
    World world = new_world();
    add_tank(world, 120);
    fill(world, water(), {}, 15, 24);
    wait(world, 40);
    EXPECT_NEAR(depth_between(world, 0, 40), depth_between(world, 80, 120), spacing);
    EXPECT_EQ(speeds_in(world).high, 0);
    const std::vector<Vec2> places = places_in(world);
    wait(world, 60);
    EXPECT_EQ(places_in(world), places);
}

TEST_P(Liquid, TwoBlobsKeepTheirMomentumAsTheyCollide) {
    World world = new_world();
    const Effect effect = matter("type = 'liquid', viscosity = 0.5, cohesion = 0.5", "");
    const Instance left = fill(world, effect, {-60, 0}, 10, 10, {120, 0});
    fill(world, effect, {20, 10}, 5, 10, {-60, 30});
    wait(world, 1.5);
    const std::vector<Particle> all = world.particles();
    EXPECT_NEAR(spread_of(all, [](const Particle& it) { return it.velocity.x; }).mean, 60, 1.5);
    EXPECT_NEAR(spread_of(all, [](const Particle& it) { return it.velocity.y; }).mean, 10, 1.5);
    EXPECT_LT(mean_of(world, left, &Particle::velocity).real(), 100);
}

TEST_P(Liquid, ADeepPoolLeaksThroughNoWall) {
    static constexpr std::array<std::uint8_t, 4> cells = {1, 1, 1, 1};
    static constexpr std::array<Vec2, 3> wedge = {{{-9, 0}, {49, 0}, {20, 0.5F}}};
    const std::array<ColliderDef, 3> floors = {
        {{Segment{{-9, 0}, {49, 0}}},
         {Polygon{wedge}},
         {TileGrid{.cells = cells.data(), .columns = 4, .rows = 1, .origin = {-4, 0}, .tile_size = {12, 1}}}}};
    for (const ColliderDef& floor : floors) {
        World world = new_world();
        world.add_collider(floor);
        world.add_collider({Segment{{0, 9}, {0, -3000}}});
        world.add_collider({Segment{{40, 9}, {40, -3000}}});
        fill(world, water(), {0, -200}, 10, 300, {0, 900});
        wait(world, 3);
        EXPECT_EQ(world.count_in({{0, -3000}, {40, 0}}), 3000U);
    }
}

TEST_P(Liquid, ItIsCarriedInACupThatIsShakenAndTurned) {
    static constexpr std::array<Vec2, 4> corners = {{{-30, -30}, {30, -30}, {30, 30}, {-30, 30}}};
    World world = new_world();
    const Collider cup = world.add_collider({Chain{.points = corners, .closed = true}});
    fill(world, water(), {-28, 30}, 14, 8);
    world.step();
    float time = 0;
    for (int tick = 1; tick <= 3 * GetParam(); ++tick) {
        time = static_cast<float>(tick) / static_cast<float>(GetParam());
        world.set_collider(cup, {Chain{corners, {200 * time, 40 * std::sin(9 * time)}, 120 * time, 0, true}});
        world.step();
    }
    const float y = 40 * std::sin(9 * time);
    EXPECT_EQ(world.count_in({{570, y - 30}, {630, y + 30}}), 14U * 8);
}

TEST_P(Liquid, AViscousOneSpreadsMoreSlowly) {
    double thinner = HUGE_VAL;
    for (const char* const viscosity : {"0", "0.3", "0.6", "1"}) {
        World world = new_world();
        add_tank(world, 2000);
        fill(world, water(std::string(", viscosity = ") + viscosity), {}, 10, 20);
        wait(world, 1);
        EXPECT_LT(front_of(world), 0.9 * thinner) << viscosity;
        thinner = front_of(world);
    }
}

TEST_P(Liquid, CohesionDrawsAStripIntoADrop) {
    World world = new_world();
    fill(world, matter("type = 'liquid', cohesion = 1, viscosity = 0.2", ""), {}, 24, 5);
    wait(world, 20);
    const Spread across = spread_of(world.particles(), [](const Particle& it) { return it.position.x; });
    const Spread down = spread_of(world.particles(), [](const Particle& it) { return it.position.y; });
    const double radius = std::sqrt(24 * 5 * area_of_each / std::numbers::pi);
    EXPECT_NEAR(std::hypot(across.deviation, down.deviation), radius / std::sqrt(2), 0.15 * radius);
}

TEST_P(Liquid, TheHeavierSinksThroughTheLighter) {
    World world = new_world();
    add_tank(world, 80);
    const Instance light = fill(world, water(), {}, 20, 10);
    const Instance heavy = fill(world, water(", weight = 3"), {0, -10 * row_height}, 20, 10);
    wait(world, 15);
    EXPECT_GT(mean_of(world, heavy, &Particle::position).imag(),
              mean_of(world, light, &Particle::position).imag() + 20);
}

TEST_P(Liquid, APoolThatSleepsRunsOutWhenItsWallGoes) {
    World world = new_world();
    add_tank(world, 160);
    const Collider gate = world.add_collider({Segment{{40, 0}, {40, -200}}});
    fill(world, water(", viscosity = 0.2"), {}, 10, 16);
    wait(world, 20);
    ASSERT_EQ(speeds_in(world).high, 0);
    world.remove_collider(gate);
    wait(world, 10);
    EXPECT_NEAR(depth_between(world, 80, 160), 4 * row_height, spacing);
}

} // namespace
} // namespace motes::test
