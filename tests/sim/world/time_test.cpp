// Frames, ticks and time scale.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

// Where the only mark is drawn, to a fraction of a pixel.
std::optional<Vec2> drawn_at(const World& world, std::optional<float> between_ticks = {}) {
    DrawList list;
    world.draw({.width = 4000, .height = 4000, .snap = false, .between_ticks = between_ticks}, list);
    return list.batches().empty() ? std::nullopt : std::optional(list.batches()[0][0].position);
}

TEST(Time, AFrameLongerThanTheEffectFiresEachBurstOnceAndFinishesIt) {
    World world;
    const Instance instance = world.play(emitter("bursts = [{ count = 3 }, { time = 0.1, count = 5 }]\nlife = 0.1"));
    world.advance(0.4);
    EXPECT_EQ(world.stats().births, 8U);
    ASSERT_EQ(world.finished().size(), 1U);
    EXPECT_EQ(world.finished()[0], instance);
}

TEST(Time, TimePastTheCatchUpLimitDelaysAnEffectAndSkipsNothing) {
    World world;
    const Instance instance =
        world.play(emitter("bursts = [{ count = 1 }, { time = 0.7, count = 10 }, { time = 1.2, count = 100 }]"));
    for (const std::uint64_t births : {1U, 11U, 111U, 111U}) {
        world.advance(100);
        EXPECT_EQ(world.stats().births, births);
        EXPECT_TRUE(world.alive(instance));
    }
    world.advance(100);
    EXPECT_FALSE(world.alive(instance));
}

TEST(Time, AnHourLongFrameCostsHalfASecondAndNeverOvershoots) {
    World world;
    world.play(emitter("rate = 1000\nlife = 1"));
    for (std::uint64_t frame = 1; frame <= 6; ++frame) {
        world.advance(frame % 2 == 0 ? 3600 : HUGE_VAL);
        EXPECT_EQ(world.stats().ticks, 30 * frame);
        EXPECT_LE(world.stats().particles, 1000U);
    }
    EXPECT_GE(world.stats().particles, 999U);
}

TEST(Time, AZeroNegativeOrNanFrameChangesNothing) {
    World world;
    const Instance instance = world.play(single("speed = 100\ndraw = \"square\""));
    world.advance(0.11);
    world.move(instance, {50, 50});
    const std::uint64_t hash = world.hash();
    const std::optional<Vec2> position = drawn_at(world);
    for (const double dt : {0.0, -0.0, -1.0, -HUGE_VAL, std::nan("")}) {
        world.advance(dt);
        EXPECT_EQ(world.hash(), hash);
        EXPECT_EQ(drawn_at(world), position);
    }
}

TEST(Time, FramesOfAnyLengthRunTheSameTicks) {
    const Effect snow = load_builtin_effect("snow").value();
    std::set<std::uint64_t> hashes;
    for (const int fps : {7, 24, 50, 60, 144, 1000}) {
        World world;
        world.play(snow);
        for (int frame = 0; frame < 2 * fps; ++frame) {
            world.advance(1.0F / static_cast<float>(fps));
        }
        EXPECT_EQ(world.stats().ticks, 120U) << fps;
        hashes.insert(world.hash());
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST(Time, TimeScaleScalesDurationExactlyAndMotionStaysSmooth) {
    const Effect effect = single("life = 1\nspeed = 60\ndirection = 0\ngravity = { y = 50 }");
    for (const auto& [scale, ticks] :
         {std::pair{0.01F, 6000}, {0.1F, 600}, {0.3F, 200}, {1.0F / 3, 180}, {1.0F, 60}, {2.5F, 24}, {10.0F, 6}}) {
        World world;
        const Instance instance = world.play(effect, {.time_scale = scale});
        float x = 0;
        for (int tick = 1; tick < ticks; ++tick) {
            world.step();
            const Particle particle = world.particles().at(0);
            ASSERT_NEAR(particle.position.x - x, scale, scale * 1e-3) << scale;
            ASSERT_NEAR(particle.position.y, 25 * std::pow(1.0 * tick / ticks, 2), 0.01) << scale;
            x = particle.position.x;
        }
        world.step();
        EXPECT_FALSE(world.alive(instance)) << scale;
    }
}

TEST(Time, APausedInstanceStandsStillWhileOthersGoOn) {
    const Effect effect = emitter("rate = 60\nspeed = 60\ndirection = 0\nlife = 9");
    World world;
    const Instance paused = world.play(effect);
    world.play(effect);
    run(world, 10);
    world.set_paused(paused, true);
    run(world, 10);
    world.set_paused(paused, false);
    world.set_time_scale(paused, 2);
    run(world, 1);
    const std::vector<Particle> particles = world.particles();
    ASSERT_EQ(particles.size(), 12U + 21U);
    EXPECT_NEAR(particles[0].position.x, 12, 1e-4);
    EXPECT_NEAR(particles[12].position.x, 21, 1e-4);
}

TEST(Time, DrawShowsTheMomentBetweenTicks) {
    // The second kind stores a previous position, and the first steps back along its velocity.
    for (const std::string extra : {"", "wobble = { amplitude = { y = 1 } }"}) {
        World world({.tick_rate = 10});
        world.play(single("speed = 60\ndrift = { x = 40 }\ndirection = 0\ndraw = \"square\"\n" + extra));
        world.advance(0.1);
        for (int frame = 1; frame < 50; ++frame) {
            world.advance(0.013);
            EXPECT_NEAR(drawn_at(world).value_or(Vec2{}).x, 1.3 * frame, 1e-3) << extra;
        }
        world.step();
        const float latest = world.particles().at(0).position.x;
        EXPECT_EQ(drawn_at(world).value_or(Vec2{}).x, latest);
        EXPECT_NEAR(drawn_at(world, 0.25F).value_or(Vec2{}).x, latest - 7.5, 1e-3);
    }
}

TEST(Time, BetweenTicksAParticleShowsFromItsBirthToItsDeath) {
    for (const std::string extra : {"", "jitter = 1e-6"}) {
        World world({.tick_rate = 10});
        world.play(emitter(
            "bursts = [{ time = 0.05, count = 1 }]\nlife = 0.08\nspeed = 100\ndirection = 0\ndraw = \"square\"\n" +
            extra));
        world.step();
        EXPECT_FALSE(drawn_at(world, 0.4F));
        EXPECT_NEAR(drawn_at(world, 0.6F).value_or(Vec2{}).x, 1, 1e-3);
        world.step();
        EXPECT_EQ(world.stats().instances, 0U);
        EXPECT_NEAR(drawn_at(world, 0.2F).value_or(Vec2{}).x, 7, 1e-3);
        EXPECT_FALSE(drawn_at(world, 0.4F));
    }
}

TEST(Time, JitterGrowsWithTheRootOfTimeAtAnyTickRate) {
    const Effect effect = emitter("bursts = [{ count = 5000 }]\nlife = 9\njitter = 4");
    for (const auto& [rate, scale] : {std::pair{15, 1.0F}, {144, 1.0F}, {30, 0.25F}}) {
        const int ticks = static_cast<int>(static_cast<float>(4 * rate) / scale);
        const std::vector<Particle> walked =
            after(effect, ticks, {.time_scale = scale}, {.tick_rate = static_cast<double>(rate)});
        const Spread x = spread_of(walked, [](const Particle& p) { return p.position.x; });
        EXPECT_NEAR(x.mean, 0, 0.5);
        EXPECT_NEAR(x.deviation, 8, 0.3);
        EXPECT_NEAR(spread_of(walked, [](const Particle& p) { return p.position.y; }).deviation, 8, 0.3);
        EXPECT_NEAR(spread_of(walked, [](const Particle& p) { return p.position.x * p.position.y; }).mean, 0, 4);
    }
}

TEST(Time, DragBringsAParticleExactlyToRest) {
    for (const double drag : {2.0, 100.0, 1e6}) {
        const Particle particle =
            after(single("life = 99\nspeed = 1000\ndirection = 0\ndrag = " + std::to_string(drag)), 1500).at(0);
        EXPECT_EQ(particle.velocity.x, 0);
        EXPECT_NEAR(particle.position.x * drag, 1000, 0.01);
    }
}

} // namespace
} // namespace motes::test
