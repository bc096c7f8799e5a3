// Flocks keep together, apart and in step, stay out of colliders, and follow attractors.
#include "sim/interaction/tank.hpp"

namespace motes::test {
namespace {

using Flock = AtEachRate;
INSTANTIATE_TEST_SUITE_P(Ticks, Flock, tick_rates());

Effect school(const std::string& settings = "", const std::string& keys = "") {
    return emitter("bursts = [{ count = 60 }]\nlife = 10000\nspeed = 60\nshape = { type = 'disc', radius = 60 }\n"
                   "flock = { " +
                   settings + " }\n" + keys);
}

// The mean over all, of the distance to the nearest other.
double gap_in(const World& world) {
    const std::vector<Particle> all = world.particles();
    return spread_of(all,
                     [&](const Particle& one) {
                         return spread_of(all,
                                          [&](const Particle& other) {
                                              return &other == &one
                                                         ? HUGE_VAL
                                                         : std::abs(point(one.position) - point(other.position));
                                          })
                             .low;
                     })
        .mean;
}

// The length of the mean heading, over ten seconds: 1 if all go one way.
double order_of(World& world, Instance instance, int ticks_a_second) {
    double sum = 0;
    for (int second = 0; second < 10; ++second) {
        run(world, ticks_a_second);
        sum += std::abs(mean_of(world, instance, &Particle::velocity)) / speeds_in(world).mean;
    }
    return sum / 10;
}

TEST_P(Flock, ASchoolStillSwimsTogetherAfterTenMinutes) {
    World world = new_world();
    const Instance instance = world.play(school(), {.position = {500, 300}});
    wait(world, 600);
    EXPECT_EQ(world.count_in({{250, 50}, {750, 550}}), 60U);
    EXPECT_NEAR(speeds_in(world).mean, 60, 15);
    EXPECT_NEAR(gap_in(world), 12, 5);
    EXPECT_GT(order_of(world, instance, GetParam()), 0.6);
}

TEST_P(Flock, WithoutAlignmentItIsASwarm) {
    World world = new_world();
    const Instance instance = world.play(school("alignment = 0"));
    wait(world, 10);
    EXPECT_LT(order_of(world, instance, GetParam()), 0.4);
}

TEST_P(Flock, ItTurnsFromCollidersBeforeItHitsThem) {
    const auto hits_with = [&](const std::string& avoidance) {
        static constexpr std::array<Vec2, 4> corners = {{{-150, -100}, {150, -100}, {150, 100}, {-150, 100}}};
        World world = new_world();
        world.add_collider({Chain{.points = corners, .closed = true}});
        world.add_collider({Circle{{90, 0}, 20}});
        world.play(school("range = 1000, avoidance = " + avoidance, "collision = {}\nevents = { hit = true }"));
        const std::size_t hits = events_of(world, 30 * GetParam()).size();
        EXPECT_EQ(world.count_in({{-150, -100}, {150, 100}}), 60U);
        return hits;
    };
    EXPECT_LT(10 * hits_with("1"), hits_with("0"));
}

TEST_P(Flock, ItSeeksAndFleesAPoint) {
    const auto distance_with = [&](const std::string& force) {
        World world = new_world();
        world.play(school("range = 1000", "forces = [{ type = 'attractor', position = { x = 100 }, " + force + " }]"));
        wait(world, 10);
        return spread_of(world.particles(), [](const Particle& it) { return std::abs(point(it.position) - 100.0); });
    };
    EXPECT_LT(distance_with("strength = 150").high, 120);
    EXPECT_GT(distance_with("strength = -150").low, 300);
}

TEST(Flocks, TwoEffectsMeetOnlyIfTheyNameOneGroup) {
    for (const bool is_grouped : {true, false}) {
        const Effect effect = school(is_grouped ? "group = 'fish'" : "");
        World alone;
        World together;
        const Instance first = alone.play(effect, {.seed = 1});
        const Instance same = together.play(effect, {.seed = 1});
        together.play(school(is_grouped ? "speed = 50, group = 'fish'" : "speed = 50"), {.seed = 2});
        run(alone, 60);
        run(together, 60);
        EXPECT_EQ(mean_of(alone, first, &Particle::position) != mean_of(together, same, &Particle::position),
                  is_grouped);
    }
}

} // namespace
} // namespace motes::test
