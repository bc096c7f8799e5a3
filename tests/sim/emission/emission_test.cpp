// When and where particles are born.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

std::uint64_t births_after(const Effect& effect, int ticks, double tick_rate = 60) {
    World world({.tick_rate = tick_rate});
    world.play(effect);
    run(world, ticks);
    return world.stats().births;
}

TEST(Emission, AMovingEmitterSpacesItsParticlesEvenlyAtAnyFrameRate) {
    const Effect effect = emitter("rate = 1000\nlife = 5");
    for (const int fps : {10, 30, 60, 144}) {
        World world;
        const Instance instance = world.play(effect, {.velocity = {2000, 0}});
        for (int frame = 1; frame <= fps; ++frame) {
            world.move(instance, {2000.0F * static_cast<float>(frame) / static_cast<float>(fps), 0});
            world.advance(1.0F / static_cast<float>(fps));
        }
        const std::vector<Particle> trail = world.particles();
        ASSERT_EQ(trail.size(), 1000U) << fps;
        for (const Particle& particle : trail) {
            ASSERT_NEAR(particle.position.x, 2.0 * particle.id, 0.002) << fps;
        }
    }
}

TEST(Emission, ATurningEmitterSpreadsItsLaunchesTheShortWayRound) {
    World world;
    const Instance instance =
        world.play(emitter("rate = 600\nspeed = 1\ndirection = 0\ndelay = 0.5"), {.rotation = 350});
    run(world, 30);
    world.set_rotation(instance, 10);
    world.step();
    ASSERT_EQ(world.particles().size(), 10U);
    for (const Particle& p : world.particles()) {
        EXPECT_NEAR(std::atan2(p.velocity.y, p.velocity.x) * 57.29578, -10 + 2.0 * p.id, 1e-3);
    }
}

TEST(Emission, AJumpLeavesNothingOnTheWay) {
    const std::vector<std::function<void(World&, Instance)>> jumps = {[](World& world, Instance instance) {
                                                                          world.teleport(instance, {1000, 0});
                                                                      },
                                                                      [](World& world, Instance instance) {
                                                                          world.set_emitting(instance, false);
                                                                          world.move(instance, {1000, 0});
                                                                          world.set_emitting(instance, true);
                                                                      },
                                                                      [](World& world, Instance instance) {
                                                                          world.set_emitting(instance, false);
                                                                          world.move(instance, {500, 0});
                                                                          world.advance(0.11);
                                                                          world.set_emitting(instance, true);
                                                                          world.move(instance, {1000, 0});
                                                                      },
                                                                      [](World& world, Instance instance) {
                                                                          world.set_paused(instance, true);
                                                                          world.move(instance, {1000, 0});
                                                                          world.advance(0.001);
                                                                          world.set_paused(instance, false);
                                                                      }};
    for (const auto& jump : jumps) {
        World world;
        const Instance instance = world.play(emitter("rate = 1000\nlife = 5"));
        world.advance(0.105);
        jump(world, instance);
        world.advance(0.1);
        std::map<float, int> places;
        for (const Particle& particle : world.particles()) {
            places[particle.position.x] += 1;
        }
        EXPECT_EQ(places, (std::map<float, int>{{0, 100}, {1000, 100}}));
    }
}

TEST(Emission, BirthsEqualRateTimesTimeForAnHour) {
    for (const double rate : {0.1, 0.7, 1.0, 33.333, 60.0, 106.667, 9999.9, 100000.0}) {
        // Dropped births keep to the schedule, and cost nothing.
        World world;
        world.play(emitter("max_particles = 3\nrate = " + std::to_string(rate)));
        for (int tick = 1; tick <= 3600 * 60; ++tick) {
            world.step();
            const auto due = static_cast<double>(world.stats().births + world.stats().dropped_births);
            ASSERT_NEAR(due, rate * tick / 60, 1 + 1e-6) << rate << " at tick " << tick;
        }
    }
}

TEST(Emission, ABirthAtATicksEndBelongsToTheNextTick) {
    const Effect effect = emitter("rate = 10");
    EXPECT_EQ(births_after(effect, 0), 0U);
    EXPECT_EQ(births_after(effect, 6), 1U);
    EXPECT_EQ(births_after(effect, 7), 2U);
    const Effect burst = emitter("bursts = [{ time = 0.3, count = 4 }]");
    EXPECT_EQ(births_after(burst, 18), 0U);
    EXPECT_EQ(births_after(burst, 19), 4U);
}

TEST(Emission, ABirthAtTheEndOfTheDurationDoesNotHappen) {
    for (const double tick_rate : {7.0, 30.0, 59.94, 60.0, 144.0}) {
        EXPECT_EQ(births_after(emitter("rate = 10\nduration = 0.3"), 200, tick_rate), 3U);
        EXPECT_EQ(births_after(emitter("rate = 30\nduration = 0.1\ndelay = 0.7"), 200, tick_rate), 3U);
        EXPECT_EQ(births_after(emitter("rate = { from = 0, to = 100 }\nduration = 1"), 200, tick_rate), 50U);
        EXPECT_EQ(births_after(emitter("bursts = [{ time = 1, count = 4 }]\nduration = 1"), 200, tick_rate), 0U);
    }
}

TEST(Emission, TheRatesIntegralCarriesAcrossLoopsAndParameterChanges) {
    EXPECT_EQ(births_after(emitter("rate = 1\nduration = 0.3\nloop = true"), 600), 10U);
    World world;
    const Instance instance = world.play(emitter("rate = \"$rate\"\nlife = 9", "[params]\nrate = 1"));
    run(world, 30);
    world.set_param(instance, "rate", 0.0);
    run(world, 60);
    EXPECT_TRUE(world.alive(instance));
    world.set_param(instance, "rate", 2.0);
    run(world, 30);
    ASSERT_EQ(world.particles().size(), 2U);
    EXPECT_NEAR(world.particles()[1].age, 0.25, 1e-6);
}

TEST(Emission, TheDelayComesOnceAndBurstsRepeatEachCycle) {
    const Effect effect = emitter("delay = 1\nduration = 0.5\nloop = true\nbursts = [{ count = 1 }]\nlife = 9");
    const std::vector<Particle> particles = after(effect, 150);
    ASSERT_EQ(particles.size(), 3U);
    for (const Particle& particle : particles) {
        EXPECT_FLOAT_EQ(particle.age, 1.5F - 0.5F * static_cast<float>(particle.id));
    }
}

TEST(Emission, ACountRangeIsDrawnEachCycleWithEqualChances) {
    World world;
    world.play(emitter("duration = 0.05\nloop = true\nbursts = [{ count = [2, 4] }]\nlife = 0.04"));
    std::map<std::size_t, int> counts;
    for (int cycle = 0; cycle < 3000; ++cycle) {
        world.step();
        counts[world.stats().particles] += 1;
        run(world, 2);
    }
    ASSERT_EQ(counts.size(), 3U);
    for (const std::size_t count : {2U, 3U, 4U}) {
        EXPECT_NEAR(counts[count], 1000, 100);
    }
}

TEST(Emission, AParticleDiesOnTheTickThatItsAgeReachesItsLife) {
    for (int tenths = 1; tenths < 40; ++tenths) {
        const Effect effect = single("life = " + std::to_string(tenths / 10.0));
        EXPECT_EQ(after(effect, 6 * tenths - 1).size(), 1U) << tenths;
        EXPECT_EQ(after(effect, 6 * tenths).size(), 0U) << tenths;
    }
}

TEST(Emission, PrewarmEqualsHavingRun) {
    const std::string keys = "rate = 90\nlife = [1, 2]\nspeed = 50\njitter = 4\ngravity = { y = 9 }\n";
    const Effect cold = emitter(keys);
    const Effect warm = emitter(keys + "prewarm = 2.5");
    const std::vector<Particle> expected = after(cold, 160);
    const std::vector<Particle> actual = after(warm, 10);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        EXPECT_EQ(actual[i].position, expected[i].position);
    }
    EXPECT_FLOAT_EQ(after(single("prewarm = 0.123"), 0).at(0).age, 0.123F);
}

TEST(Emission, FullPoolsDropBirthsAndCountThemButKeepTheirIds) {
    World world({.max_particles = 25});
    const Effect effect = emitter("rate = 60\nlife = 0.5\nmax_particles = 10");
    const Instance first = world.play(effect);
    world.play(effect);
    world.play(effect);
    for (int tick = 0; tick < 40; ++tick) {
        world.step();
        ASSERT_LE(world.stats().particles, 25U);
    }
    EXPECT_EQ(world.stats().births + world.stats().dropped_births, 120U);
    EXPECT_EQ(world.stats().particles, 25U);
    std::size_t own = 0;
    for (const Particle& particle : world.particles()) {
        own += particle.instance == first ? 1 : 0;
        EXPECT_FLOAT_EQ(particle.age, static_cast<float>(40 - particle.id) / 60);
    }
    EXPECT_LE(own, 10U);
}

TEST(Emission, ALimitThatIsNeverReachedCostsNoParticlesAtAnyTickRate) {
    const Effect effect = emitter("rate = 1000\nlife = 0.01\nmax_particles = 12");
    for (const int rate : {10, 30, 60, 120}) {
        EXPECT_EQ(after(effect, 3 * rate, {}, {.tick_rate = static_cast<double>(rate)}).size(), 9U) << rate;
    }
}

TEST(Emission, ADeathOnATickCountsEvenIfTheLifeIsNotWholeTicks) {
    for (std::size_t hundredths = 2; hundredths < 150; ++hundredths) {
        const Effect effect = emitter("rate = 100\nlife = " + std::to_string(static_cast<double>(hundredths) / 100));
        for (const int rate : {30, 60, 144}) {
            ASSERT_EQ(after(effect, 2 * rate, {}, {.tick_rate = static_cast<double>(rate)}).size(), hundredths - 1)
                << rate;
        }
    }
}

TEST(Emission, ABurstThatAParameterMovesStillFiresOnce) {
    const Effect effect = emitter("bursts = [{ time = \"$t\", count = 5 }]", "[params]\nt = 0");
    for (const auto& [first, then] : {std::pair{0.1, 0.8}, {1.0, 0.2}, {1.0, 0.7}}) {
        World world;
        const Instance instance = world.play(effect, {.params = {{"t", first}}});
        run(world, 30);
        world.set_param(instance, "t", then);
        run(world, 120);
        EXPECT_EQ(world.stats().births, 5U);
    }
}

TEST(Emission, TheHighestRateCostsOnlyWhatFits) {
    World world({.max_particles = 1000});
    world.play(emitter("rate = 1e9\nbursts = [{ count = 1e9 }]"));
    run(world, 60);
    EXPECT_EQ(world.stats().particles, 1000U);
    EXPECT_EQ(world.stats().births + world.stats().dropped_births, 2000000000U);
}

TEST(Emission, RandomValuesAreUniformAndIndependent) {
    const Effect effect = emitter(R"(bursts = [{ count = 64000 }]
life = [1, 2]
offset = { x = [0, 1], y = [0, 1] }
draw = "square"
size = [0, 1]
rotation = [0, 1]
alpha = [0, 1])");
    const std::vector<Particle> particles = after(effect, 1);
    const auto values = [](const Particle& p) {
        return std::array{p.life - 1, p.position.x, p.position.y, p.width, p.rotation, p.a};
    };
    // Chi-squared on a 16 x 16 grid, for each pair of settings and for each setting against the next particle's.
    for (std::size_t a = 0; a < 6; ++a) {
        for (std::size_t b = a; b < 6; ++b) {
            std::array<double, 256> cells{};
            for (std::size_t i = 0; i < particles.size(); ++i) {
                const auto cell = [&](std::size_t n, std::size_t k) {
                    return std::min<std::size_t>(
                        15, static_cast<std::size_t>(values(particles[n % particles.size()]).at(k) * 16));
                };
                cells.at(cell(i, a) * 16 + cell(a == b ? i + 1 : i, b)) += 1;
            }
            double chi_squared = 0;
            for (const double count : cells) {
                chi_squared += (count - 250) * (count - 250) / 250;
            }
            EXPECT_NEAR(chi_squared, 255, 100) << a << " and " << b; // 4.4 standard deviations.
        }
    }
}

TEST(Bursts, RandomWaitsAreUniformOverTheirRangeAndCanBeSought) {
    const Effect drips = emitter("bursts = [{ count = 1, every = [0.02, 0.1], waits = 'random' }]\nlife = 100");
    World played = with(drips, {.seed = 1});
    run(played, 3599);
    const std::vector<Particle> particles = played.particles();
    std::array<double, 4> quarters = {};
    double products = 0;
    const auto wait = [&](std::size_t i) { return (particles[i - 1].age - particles[i].age - 0.02) / 0.08; };
    for (std::size_t i = 2; i < particles.size(); ++i) {
        ASSERT_TRUE(wait(i) > -1e-3 && wait(i) < 1 + 1e-3);
        quarters[static_cast<std::size_t>(std::clamp(4 * wait(i), 0.0, 3.0))] += 1;
        products += (wait(i) - 0.5) * (wait(i - 1) - 0.5);
    }
    for (const double count : quarters) {
        EXPECT_NEAR(count, 250, 45);
    }
    EXPECT_NEAR(12 * products / 1000, 0, 0.15) << "one wait says nothing of the next";

    World sought;
    sought.seek(sought.play(drips, {.seed = 1}), 60);
    EXPECT_EQ(sought.hash(), played.hash());
}

TEST(Bursts, RandomWaitsRepeatWithAPeriod) {
    const Effect drips = emitter("bursts = [{ count = 1, every = [0.01, 0.08], waits = 'random' }]\nspeed = 50");
    World world = with(drips, {.period_ticks = 110});
    run(world, 200);
    const std::uint64_t once = hash_of_marks(world);
    run(world, 110);
    EXPECT_EQ(hash_of_marks(world), once);
}

TEST(Bursts, ARangeForEveryPointsToRandomWaits) {
    const auto said = [](const std::string& keys) {
        return to_string(load_effect_text("[[emitter]]\nbursts = [{ count = 1, " + keys + " }]").diagnostics());
    };
    EXPECT_NE(said("every = [1, 2]").find("waits = \"random\""), std::string::npos);
    EXPECT_NE(said("every = 1, waits = 'random'").find("needs a range"), std::string::npos);
    EXPECT_EQ(said("every = [1, 2], waits = 'equal'") + said("every = 1"), "");
}

} // namespace
} // namespace motes::test
