// A particle's own floor has a solver of its own, which must do what the narrow phase does with a level plane.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr std::array motions = {
    "speed = [40, 200]\ngravity = { y = 400 }",
    "speed = [40, 200]\ngravity = { x = 60, y = 300 }\ndrag = 1.5",
    "speed = [0, 80]\ndrift = { x = 25, y = 70 }",
    "speed = { from = [100, 200], to = 20 }\ndirection = [30, 150]\ngravity = { y = 100 }",
    "speed = [40, 200]\ngravity = { y = 400 }\nspace = 'local'",
    "speed = [0, 50]\ngravity = { y = 400 }\nshape = { type = 'box', height = 90 }",
    "speed = [100, 200]\ndirection = [45, 135]\nhoming = { start = 0.4 }",
};

constexpr std::array responses = {
    "bounce = 0.6, friction = 0.1",
    "bounce = 0.3, friction = 0.8, radius = 3, min_speed = 40",
    "type = 'slide', friction = 0.3",
    "type = 'stick'",
    "type = 'die'",
};

Effect debris(const std::string& motion, const std::string& response) {
    return emitter("bursts = [{ count = 40 }]\nlife = 2\nevents = { hit = true }\n" + motion +
                   "\ncollision = { floor = 30, " + response + " }");
}

TEST(OwnFloor, DoesWhatALevelPlaneDoes) {
    std::size_t hits = 0;
    for (const std::string motion : motions) {
        for (const std::string response : responses) {
            SCOPED_TRACE(testing::Message() << motion << "\n" << response);
            World floor;
            World plane;
            floor.play(debris(motion, response), {.rotation = 20});
            plane.play(debris(motion, response), {.rotation = 20, .own_floor = false});
            plane.add_collider({Plane{{0, 30}, {0, -1}}});
            for (int tick = 0; tick < 90; ++tick) {
                const std::vector<Event> found = events_of(floor, 1);
                const std::vector<Event> expected = events_of(plane, 1);
                ASSERT_EQ(found.size(), expected.size()) << tick;
                for (std::size_t i = 0; i < found.size(); ++i, ++hits) {
                    ASSERT_TRUE(is_near(found[i].position, point(expected[i].position), 0.02));
                    ASSERT_TRUE(is_near(found[i].velocity, point(expected[i].velocity), 0.1));
                    ASSERT_EQ(found[i].normal, expected[i].normal);
                }
            }
            const std::vector<Particle> found = floor.particles();
            const std::vector<Particle> expected = plane.particles();
            ASSERT_EQ(found.size(), expected.size());
            for (std::size_t i = 0; i < found.size(); ++i) {
                ASSERT_TRUE(is_near(found[i].position, point(expected[i].position), 0.02));
                ASSERT_TRUE(is_near(found[i].velocity, point(expected[i].velocity), 0.1));
            }
        }
    }
    EXPECT_GT(hits, 1000U);
}

// Whether a particle is sent to the narrow phase depends on its neighbours, so that must make no difference.
TEST(OwnFloor, CollidersThatAreNeverTouchedChangeNoBit) {
    const Effect effect = debris(motions[0], "bounce = 0.6, scatter = 40");
    World bare;
    World cluttered;
    bare.play(effect);
    cluttered.play(effect);
    for (int x = -300; x < 300; ++x) {
        cluttered.add_collider({Circle{{static_cast<float>(x), 30.6F}, 0.5F}});
    }
    run(bare, 90);
    run(cluttered, 90);
    EXPECT_EQ(hash_of_marks(cluttered), hash_of_marks(bare));
    const std::vector<Particle> expected = bare.particles();
    for (std::size_t i = 0; i < expected.size(); ++i) {
        ASSERT_EQ(cluttered.particles().at(i).position, expected[i].position);
    }
}

TEST(OwnFloor, ABounceCanLeadIntoAColliderInTheSameStep) {
    World world({.tick_rate = 10});
    world.play(single("speed = 500\ndirection = 90\noffset = { y = 25 }\ncollision = { floor = 30, bounce = 1 "
                      "}\nevents = { hit = true }"));
    world.add_collider({Plane{{0, 0}, {0, 1}}});
    run(world, 1);
    // Down 5 px, up 30, and down the last 15.
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 15}, 0.2));
}

TEST(OwnFloor, TheBuiltInFallbackFloorsGiveWayToTheGamesColliders) {
    const auto lowest = [](const char* name, const PlayOptions& options) {
        World world;
        world.play(load_builtin_effect(name).value(), options);
        world.add_collider({Plane{{0, 130}, {0, -1}}});
        run(world, 120);
        return spread_of(world.particles(), [](const Particle& p) { return p.position.y; }).high;
    };
    for (const char* const name : {"hail", "rain_splash", "sparks"}) {
        EXPECT_NEAR(lowest(name, {}), 130, 3) << name;
        EXPECT_NEAR(lowest(name, {.params = {{"floor", 30.0}}}), 30, 3) << name;
    }
}

TEST(OwnFloor, OnlyAFallbackFloorGivesWayAndOnlyToWhatItsParticlesCanHit) {
    const auto rests_at = [](const std::string& keys) {
        World world;
        world.add_collider({Plane{{0, 200}, {0, -1}}});
        world.play(single("gravity = { y = 900 }\ncollision = { type = 'stick', floor = 50" + keys + " }"));
        run(world, 120);
        return world.particles().at(0).position.y;
    };
    EXPECT_NEAR(rests_at(""), 50, 0.1);
    EXPECT_NEAR(rests_at(", fallback_floor = true"), 200, 0.1);
    EXPECT_NEAR(rests_at(", fallback_floor = true, mask = 2"), 50, 0.1);
}

} // namespace
} // namespace motes::test
