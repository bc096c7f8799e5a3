// Grains: they hold on slopes, pile up, sleep, and wake when they should.
#include "sim/interaction/tank.hpp"

namespace motes::test {
namespace {

using Grain = AtEachRate;
INSTANTIATE_TEST_SUITE_P(Ticks, Grain, tick_rates());

Effect sand(const std::string& more = "") {
    return matter("type = 'grain'" + more);
}

// It slides with the acceleration of a block, g (sin a - friction cos a).
TEST_P(Grain, OneHoldsOnASlopeThatIsLessThanItsFriction) {
    for (const double slope : {0.3, 0.45, 0.55, 1.0}) {
        World world = new_world();
        world.add_collider({Plane{{}, {static_cast<float>(slope), -1}}});
        const Instance instance = world.play(sand(", friction = 0.5"), {.keep_alive = true});
        world.emit_particle(instance, "matter", {.position = Vec2{0, -static_cast<float>(2 * std::hypot(1, slope))}});
        wait(world, 2);
        const double expected = std::max(2 * 500 * (slope - 0.5) / std::hypot(1, slope), 0.0);
        EXPECT_NEAR(speeds_in(world).high, expected, 0.05 * expected) << slope;
        EXPECT_EQ(world.particles().at(0).position.x < 1, slope < 0.5) << slope;
    }
}

// The height of a triangle's centre is a third of its own, and that gives its slope.
double slope_of_pile(const World& world) {
    const std::vector<Particle> all = world.particles();
    const double height = -3 * spread_of(all, [](const Particle& it) { return it.position.y; }).mean;
    return height * height / (static_cast<double>(all.size()) * area_of_each);
}

TEST_P(Grain, APileIsSteeperWithMoreFrictionAndThenNeverCreeps) {
    double gentler = 0;
    for (const double friction : {0.0, 0.3, 0.7, 1.2}) {
        World world = new_world();
        add_tank(world, 500);
        world.play(matter("type = 'grain', friction = " + std::to_string(friction),
                          "gravity = { y = 500 }\nrate = 50\nduration = 12\nshape = { type = 'box', width = 12 }"),
                   {.position = {250, -100}});
        wait(world, 18);
        const double slope = slope_of_pile(world);
        EXPECT_GT(slope, gentler + 0.05) << friction;
        EXPECT_LT(slope, std::max(friction, 0.1)) << friction;
        gentler = slope;
        if (friction > 0) {
            EXPECT_GT(slope, friction / 2);
            const std::vector<Vec2> places = places_in(world);
            wait(world, 60);
            EXPECT_EQ(places_in(world), places) << friction;
        }
    }
}

// Unlike water's, its flow does not depend on the depth above.
TEST_P(Grain, AnHourglassRunsAtASteadyRateUntilItIsEmpty) {
    World world = new_world();
    for (const float side : {-1.0F, 1.0F}) {
        const std::array<Vec2, 3> wall = {{{40 * side, -400}, {40 * side, -50}, {12 * side, 0}}};
        world.add_collider({Chain{wall}});
    }
    fill(world, sand(), {-38, -50}, 19, 80);
    const auto left_after = [&](double seconds) {
        wait(world, seconds);
        return static_cast<double>(world.count_in({{-40, -400}, {40, 0}}));
    };
    const std::array left = {left_after(2), left_after(3), left_after(3)};
    EXPECT_GT(left[0] - left[1], 150);
    EXPECT_NEAR((left[1] - left[2]) / (left[0] - left[1]), 1, 0.2);
    EXPECT_EQ(left_after(25), 0);
}

TEST_P(Grain, ASiloThatCrushesItsBottomComesToRest) {
    World world = new_world();
    add_tank(world, 120);
    fill(world, sand(), {}, 30, 100);
    wait(world, 25);
    EXPECT_LT(speeds_in(world).mean, 0.2);
}

// A block of 10 by 6 that is asleep on whatever is at y = 0.
Instance settle(World& world) {
    const Instance instance = fill(world, sand(", friction = 1, cohesion = 0.3"), {}, 10, 6);
    run(world, 240);
    EXPECT_EQ(speeds_in(world).high, 0);
    return instance;
}

std::size_t fallen_after_a_while(World& world) {
    run(world, 180);
    return world.count_in({{-1000, 20}, {1000, 1e6F}});
}

TEST(SleepingGrains, FallWhenTheirColliderIsRemovedOrMovedAway) {
    for (const bool is_removed : {true, false}) {
        World world;
        const Collider roof = world.add_collider({Box{{20, 5}, {200, 10}}});
        settle(world);
        is_removed ? world.remove_collider(roof) : void(world.teleport_collider(roof, {Box{{900, 5}, {200, 10}}}));
        EXPECT_EQ(fallen_after_a_while(world), 60U);
    }
}

TEST(SleepingGrains, FallWhenTheirTileGoesWhoeverOwnsTheGrid) {
    for (const bool is_copied : {true, false}) {
        std::uint8_t cell = 1;
        World world;
        const Collider grid = world.add_collider({TileGrid{
            .cells = &cell, .columns = 1, .rows = 1, .origin = {-80, 0}, .tile_size = {200, 10}, .copy = is_copied}});
        settle(world);
        is_copied ? void(world.set_tile(grid, 0, 0, Tile::empty)) : void(cell = 0);
        EXPECT_EQ(fallen_after_a_while(world), 60U);
    }
}

TEST(SleepingGrains, DropWhenThoseBeneathDieOrAreKilled) {
    for (const bool is_killed : {true, false}) {
        World world;
        add_tank(world, 40);
        const Instance lower =
            fill(world,
                 emitter("name = 'matter'\ngravity = { y = 500 }\nmatter = { type = 'grain' }\nlife = " +
                         std::string(is_killed ? "99" : "5")),
                 {}, 10, 10);
        const Instance upper = fill(world, sand(), {0, -10 * row_height}, 10, 4);
        run(world, 240);
        ASSERT_EQ(speeds_in(world).high, 0);
        EXPECT_LT(mean_of(world, upper, &Particle::position).imag(), -35);
        world.kill(is_killed ? lower : Instance{});
        run(world, 240);
        EXPECT_GT(mean_of(world, upper, &Particle::position).imag(), -10);
    }
}

TEST(SleepingGrains, RideOnALiftAndAreSweptByAPlough) {
    World world;
    const Collider lift = world.add_collider({Box{{20, 5}, {600, 10}}});
    const Collider plough = world.add_collider({Box{{-30, -40}, {10, 100}}});
    settle(world);
    for (int tick = 1; tick <= 60; ++tick) {
        const auto n = static_cast<float>(tick);
        world.set_collider(lift, {Box{{20, 5 - n}, {600, 10}}});
        world.set_collider(plough, {Box{{-30 + 2 * n, -40 - n}, {10, 100}}});
        world.step();
    }
    EXPECT_EQ(world.count_in({{95, -160}, {320, -60}}), 60U);
}

TEST(SleepingGrains, AreKickedAwayByABlastAndOnlyThoseNearIt) {
    World world;
    add_tank(world, 600);
    const Instance near = settle(world);
    const Instance far = fill(world, sand(), {500, 0}, 10, 2);
    run(world, 120);
    const Complex before = mean_of(world, far, &Particle::position);
    world.blast({.position = {20, -10}, .radius = 80, .velocity = {200, -200}});
    run(world, 30);
    EXPECT_GT(mean_of(world, near, &Particle::position).real(), 70);
    EXPECT_EQ(mean_of(world, far, &Particle::position), before);
}

} // namespace
} // namespace motes::test
