// The scale that thins all emission.
#include "support/support.hpp"

namespace motes::test {
namespace {

std::vector<Particle> at_quality(float share, const Effect& effect, int ticks, double tick_rate = 60) {
    World world({.tick_rate = tick_rate});
    world.set_quality(share);
    world.play(effect, {.seed = 1});
    run(world, ticks);
    return world.particles();
}

TEST(Quality, WhatRemainsIsAnEvenShareOfTheVerySameParticles) {
    const Effect jet = emitter("rate = { from = 500, to = 1500 }\nduration = 1\nlife = 9\nspeed = [0, 50]");
    const std::vector<Particle> full = at_quality(1, jet, 60);
    ASSERT_EQ(full.size(), 1000U);
    for (const float share : {0.9F, 0.5F, 0.3F, 0.01F}) {
        const std::vector<Particle> thin = at_quality(share, jet, 60);
        EXPECT_NEAR(static_cast<double>(thin.size()), 1000 * share, 0.5);
        for (std::size_t i = 0; i < thin.size(); ++i) {
            EXPECT_NEAR(thin[i].id, static_cast<double>(i) / share, 1.5);
            EXPECT_EQ(thin[i].position, full.at(thin[i].id).position);
        }
    }
    EXPECT_TRUE(at_quality(0, jet, 60).empty());
}

TEST(Quality, ASlowStreamIsThinnedAlikeAtAnyTickRate) {
    const Effect drip = emitter("rate = 7\nlife = 99");
    for (const int tick_rate : {5, 60, 240}) {
        std::vector<std::uint32_t> ids;
        for (const Particle& particle : at_quality(0.25F, drip, 3 * tick_rate, tick_rate)) {
            ids.push_back(particle.id);
        }
        EXPECT_EQ(ids, (std::vector<std::uint32_t>{0, 4, 8, 12, 16, 20}));
    }
}

TEST(Quality, BurstsPrewarmAndCapsShrinkButASingleFlashStays) {
    EXPECT_EQ(at_quality(0.3F, emitter("bursts = [{ count = 10 }]"), 1).size(), 3U);
    EXPECT_EQ(at_quality(0.1F, emitter("bursts = [{ count = 1 }, { time = 0.1, count = 1 }]"), 30).size(), 2U);
    EXPECT_EQ(at_quality(0.5F, emitter("rate = 6000\nmax_particles = 40"), 30).size(), 20U);
    EXPECT_EQ(at_quality(0.5F, emitter("rate = 100\nprewarm = 2\nlife = 9"), 0).size(), 100U);
}

TEST(Quality, ParticlesEmittedByHandAreKeptAndThinningIsNoDroppedBirth) {
    World world;
    world.set_quality(0);
    world.set_quality(2);
    EXPECT_EQ(world.quality(), 0);
    const Instance source = world.play(emitter("name = 'a'\nrate = 600\nmax_particles = 5"));
    world.emit_particle(source, "a");
    run(world, 3);
    EXPECT_EQ(world.stats().particles, 1U);
    EXPECT_EQ(world.stats().dropped_births, 0U);
}

} // namespace
} // namespace motes::test
