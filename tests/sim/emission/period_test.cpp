// Instances that repeat.
#include "support/support.hpp"

namespace motes::test {
namespace {

std::size_t births_in_a_lap(const Effect& effect, int period) {
    World world;
    world.play(effect, {.period_ticks = period});
    run(world, 2 * period);
    const std::uint64_t before = world.stats().births;
    run(world, period);
    return world.stats().births - before;
}

Timing timing_with(const Effect& effect, int period) {
    World world;
    return world.timing(world.play(effect), period);
}

TEST(Period, EveryEndlessBuiltInEffectRepeatsWhenItIsPlayedThrough) {
    int endless = 0;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        constexpr int period = 37;
        World world;
        const Instance instance = world.play(load_builtin_effect(builtin.name).value(), {.period_ticks = period});
        const Timing timing = world.timing(instance);
        if (!timing.endless) {
            continue;
        }
        endless += 1;
        run(world, static_cast<int>(timing.settled_at * 60) + 1);
        const std::uint64_t first = hash_of_marks(world);
        run(world, period - 1);
        EXPECT_NE(hash_of_marks(world), first) << builtin.name;
        world.step();
        EXPECT_EQ(hash_of_marks(world), first) << builtin.name;
    }
    EXPECT_GE(endless, 20);
}

TEST(Period, IdsStartAgainWithEachLapAndBirthsStayEven) {
    const std::vector<Particle> particles = after(emitter("rate = 10.4\nlife = 9"), 150, {.period_ticks = 60});
    ASSERT_EQ(particles.size(), 25U);
    for (std::size_t n = 0; n < particles.size(); ++n) {
        EXPECT_EQ(particles[n].id, n % 10);
        EXPECT_NEAR(particles[n].age, 2.5 - 0.1 * static_cast<double>(n), 1e-5);
    }
}

TEST(Period, WhatIsRoundedIsWhatTheTimingSays) {
    struct Case {
        const char* keys;
        std::size_t births;
        const char* key;
        double wanted, fitted;
    };
    for (const Case& it :
         {Case{"rate = 3.3", 7, "rate", 3.3, 3.5}, Case{"rate = 0.01", 1, "rate", 0.01, 0.5},
          Case{"rate = 3.3\nirregularity = 1", 7, "rate", 3.3, 3.5},
          Case{"bursts = [{ count = 5, every = 0.7 }]", 15, "bursts[0].every", 0.7, 2.0 / 3},
          Case{"bursts = [{ count = 5 }]\nduration = 0.3\npause = 0.4\nloop = true", 15, "duration", 0.3,
               0.3 * 2 / 2.1},
          Case{"rate = 100\nduration = 0.39\nloop = true", 195, "duration", 0.39, 0.4},
          Case{"rate = { from = 0, to = 100 }\nduration = 10\nloop = true", 100, "duration", 10, 2},
          Case{"rate = 4\nturbulence = { speed = 9, frequency = 1.3 }", 8, "turbulence.frequency", 1.3, 1.5},
          Case{"rate = 4\nturbulence = { speed = 9, frequency = 0.2 }", 8, "turbulence.frequency", 0.2, 0}}) {
        SCOPED_TRACE(it.keys);
        EXPECT_EQ(births_in_a_lap(emitter(it.keys), 120), it.births);
        const std::vector<Rounding> roundings = timing_with(emitter(it.keys), 120).roundings;
        ASSERT_FALSE(roundings.empty());
        EXPECT_EQ(roundings[0].key, it.key);
        EXPECT_NEAR(roundings[0].wanted, it.wanted, 1e-6);
        EXPECT_NEAR(roundings[0].fitted, it.fitted, 1e-6);
    }
    EXPECT_TRUE(timing_with(emitter("rate = 4\nbursts = [{ count = 1, every = 0.25 }]"), 120).roundings.empty());
}

TEST(Period, TurbulenceHasNoJoltWhereItJoins) {
    World world;
    world.play(single("life = 99\nturbulence = { speed = 1, size = 1000, frequency = 1 }"), {.period_ticks = 180});
    world.step();
    double sharpest = 0;
    double all = 0;
    for (int tick = 1; tick < 400; ++tick) {
        const Complex before = point(world.particles()[0].velocity);
        world.step();
        const double change = std::abs(point(world.particles()[0].velocity) - before);
        sharpest = std::max(sharpest, change);
        all += change;
    }
    EXPECT_GT(all, 1);
    EXPECT_LT(sharpest, 4 * all / 400);
}

TEST(Period, RibbonsThatOutliveItStayApart) {
    const std::string ring =
        "bursts = [{ count = 8, even = true, every = 0.5 }]\nspeed = 20\nlife = 2\ndraw = 'ribbon'";
    const std::string trails =
        "rate = 2\nspeed = 20\nlife = 2\ndraw = 'none'\nspawn = [{ on = 'path', emitter = 't', rate = 30 }]\n"
        "[[emitter]]\nname = 't'\nlife = 0.2\ndraw = 'ribbon'";
    for (const std::string& keys : {ring, trails}) {
        World world;
        world.play(emitter(keys), {.period_ticks = 30});
        run(world, 200);
        const DrawList list = list_of(world, {.width = 400, .height = 400});
        int ribbons = 0;
        for (std::size_t i = 0; i < list.batches()[0].size(); ++i) {
            ribbons += list.batches()[0][i].starts_ribbon ? 1 : 0;
        }
        EXPECT_EQ(ribbons, 4) << keys;
    }
}

TEST(Period, TheTimingTellsWhenAnEffectIsFullAndWhenItHasSettled) {
    const Effect effect =
        emitter("rate = 9\ndelay = 1\nlife = [1, 2]\nprewarm = 0.5\nspawn = [{ on = 'death', emitter = 'b' }]\n"
                "[[emitter]]\nname = 'b'\nlife = 3\n[[emitter]]\nbursts = [{ time = 4, count = 1 }]\nlife = 6");
    const Timing timing = timing_with(effect, 0);
    EXPECT_TRUE(timing.endless);
    EXPECT_DOUBLE_EQ(timing.longest_life, 5);
    EXPECT_NEAR(timing.full_at, 5.5, 0.04);
    EXPECT_NEAR(timing.settled_at, 10, 0.04);
    EXPECT_FALSE(timing_with(single(""), 60).endless);
}

TEST(Period, AOneShotIsLeftAloneAndABadPeriodIsRefused) {
    const Effect effect = emitter("rate = 7.7\nduration = 3\nlife = 9\nspeed = [1, 9]");
    EXPECT_EQ(after(effect, 200, {.period_ticks = 10}).back().position, after(effect, 200).back().position);
    World world;
    EXPECT_FALSE(world.play(effect, {.period_ticks = -1}) || world.play(effect, {.period_ticks = 36001}));
    EXPECT_TRUE(world.play(effect, {.period_ticks = 36000}));
}

TEST(Period, ARateThatIsSetLaterIsFittedToo) {
    for (const std::string more : {"", "\nduration = 0.3\nloop = true"}) {
        World world;
        const Instance instance =
            world.play(emitter("rate = '$r'\nspeed = [1, 99]" + more, "params = { r = 3 }\n"), {.period_ticks = 50});
        run(world, 70);
        world.set_param(instance, "r", 47.3);
        run(world, 150);
        const std::uint64_t first = hash_of_marks(world);
        EXPECT_NEAR(static_cast<double>(world.stats().particles), 47.3, 2);
        run(world, 50);
        EXPECT_EQ(hash_of_marks(world), first);
    }
}

} // namespace
} // namespace motes::test
