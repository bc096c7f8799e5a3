// The six classic effects against the per-tick rules of the hand-written systems that they come from.
#include "support/support.hpp"

#include <cmath>
#include <numbers>

namespace motes::test {
namespace {

Effect builtin(const char* name) {
    return load_builtin_effect(name).value();
}

using Tracks = std::map<std::uint32_t, std::vector<Particle>>;

Tracks tracks_at_30(const Effect& effect, int ticks, std::uint64_t seed) {
    World world({.tick_rate = 30, .seed = seed});
    world.play(effect);
    Tracks tracks;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step();
        for (const Particle& particle : world.particles()) {
            tracks[particle.id].push_back(particle);
        }
    }
    return tracks;
}

// The same particles with no motion, which shows where each was born.
Tracks birthplaces(const Effect& effect, int ticks, std::uint64_t seed) {
    EffectDef def = effect.def();
    EmitterDef& still = def.emitters.at(0);
    still.speed = 0;
    still.gravity = still.drift = still.wobble.amplitude = {};
    return tracks_at_30(compile(def).value(), ticks, seed);
}

void expect_to_fall_like_a_shard(const Effect& effect) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Tracks starts = birthplaces(effect, 1, seed);
        const Tracks tracks = tracks_at_30(effect, 60, seed);
        ASSERT_GE(tracks.size(), 16U);
        for (const auto& [id, track] : tracks) {
            double x = starts.at(id)[0].position.x;
            double y = starts.at(id)[0].position.y;
            const double vx = track[0].position.x - x;
            double vy = track[0].position.y - y;
            EXPECT_LT(std::hypot(vx, vy), 1.0001);
            EXPECT_EQ(track.size() + 1, static_cast<std::size_t>(std::ceil(track[0].life * 30)));
            for (const Particle& particle : track) {
                x += vx;
                y += vy;
                vy += 0.5;
                ASSERT_LT(std::hypot(particle.position.x - x, particle.position.y - y), 0.05);
            }
        }
    }
}

TEST(Classics, ShardsFollowTheirEquations) {
    expect_to_fall_like_a_shard(builtin("gem_shards"));
}

TEST(Classics, SlimeFollowsItsEquationsInThreeSizes) {
    expect_to_fall_like_a_shard(builtin("slime"));
    std::set<float> sizes;
    for (const Particle& drop : after(builtin("slime"), 1)) {
        sizes.insert(drop.width);
    }
    EXPECT_EQ(sizes, std::set<float>({3, 5, 7}));
}

TEST(Classics, FireballFollowsItsEquations) {
    const Effect fireball = builtin("fireball");
    const Tracks starts = birthplaces(fireball, 150, 1);
    const Tracks tracks = tracks_at_30(fireball, 150, 1);
    EXPECT_EQ(tracks.size(), 600U);
    for (const auto& [id, track] : tracks) {
        // One birth in four falls on a tick, as all of the original's did.
        if (id % 4 != 0) {
            continue;
        }
        double x = starts.at(id)[0].position.x;
        double y = starts.at(id)[0].position.y;
        double vx = track[0].position.x - x;
        EXPECT_LT(std::abs(vx), 1.001);
        for (std::size_t n = 0; n < track.size(); ++n) {
            x += vx - std::sin(2 * std::numbers::pi * static_cast<double>(n) / 8);
            y -= 0.7;
            vx *= 0.94;
            ASSERT_LT(std::hypot(track[n].position.x - x, track[n].position.y - y), 0.05);
            ASSERT_LE(track[n].width, track[n == 0 ? 0 : n - 1].width);
        }
    }
}

TEST(Classics, ForceFieldSparksRestOnTheRingAndStepThroughTheirColours) {
    const std::span<const Color> pico8 = named_palette("pico8");
    const Tracks tracks = tracks_at_30(builtin("force_field"), 90, 0);
    EXPECT_NEAR(static_cast<double>(tracks.size()), 3 * 30 * 64 / 18.0, 1);
    for (const auto& [id, track] : tracks) {
        EXPECT_NEAR(std::hypot(track[0].position.x, track[0].position.y), 5, 1e-5);
        for (const Particle& spark : track) {
            EXPECT_EQ(spark.position, track[0].position);
            const auto step = static_cast<std::size_t>(spark.age * 30 * 4 / 16 + 1e-6);
            EXPECT_EQ(std::lround(spark.b * 255), pico8[std::vector<std::size_t>({7, 12, 12, 1}).at(step)].b);
        }
    }
    EXPECT_EQ(tracks.at(1).size(), 16U);
    EXPECT_NEAR(static_cast<double>(after(builtin("force_field"), 120).size()), 57, 1);
}

TEST(Classics, ForceFieldRadiusIsLive) {
    World world;
    const Instance field = world.play(builtin("force_field"));
    run(world, 10);
    const std::size_t old_sparks = world.particles().size();
    ASSERT_TRUE(world.set_param(field, "radius", 2.0));
    run(world, 10);
    for (const Particle& spark : world.particles()) {
        EXPECT_NEAR(std::hypot(spark.position.x, spark.position.y), spark.id < old_sparks ? 5 : 2, 1e-5);
    }
}

TEST(Classics, RainHasItsSpeedLifeAndDirection) {
    const Effect rain = builtin("rain");
    const std::vector<Particle> drops = after(rain, 60, {.params = {{"direction", 120.0}}});
    const Spread speed =
        spread_of(drops, [](const Particle& p) { return std::hypot(p.velocity.x, p.velocity.y) / 60; });
    const Spread life = spread_of(drops, [](const Particle& p) { return p.life * 60; });
    EXPECT_NEAR(speed.low, 20, 0.1);
    EXPECT_NEAR(speed.high, 23, 0.1);
    EXPECT_NEAR(life.low, 60, 1);
    EXPECT_NEAR(life.high, 89, 1);
    for (const Particle& drop : drops) {
        EXPECT_NEAR(std::atan2(drop.velocity.y, drop.velocity.x) * 180 / std::numbers::pi, 120, 1e-3);
        EXPECT_EQ(std::lround(drop.g * 255), 220);
    }
}

TEST(Classics, SnowIsHalfPlusesInRandomGreys) {
    const Effect snow = builtin("snow");
    const std::vector<Particle> flakes = after(snow, 60, {.params = {{"rate", 5000.0}}});
    const Spread speed =
        spread_of(flakes, [](const Particle& p) { return std::hypot(p.velocity.x, p.velocity.y) / 60; });
    const Spread grey = spread_of(flakes, [](const Particle& p) { return p.r * 255; });
    EXPECT_NEAR(speed.low, 1, 0.01);
    EXPECT_NEAR(speed.high, 1.93, 0.01);
    EXPECT_NEAR(grey.low, 128, 1);
    EXPECT_NEAR(grey.high, 255, 1);
    EXPECT_NEAR(spread_of(flakes, [](const Particle& p) { return p.width; }).mean, 2, 0.05);
    for (const Particle& flake : flakes) {
        EXPECT_TRUE(flake.velocity.x >= 0 && flake.velocity.y >= 0 && flake.r == flake.g && flake.r == flake.b);
    }
}

} // namespace
} // namespace motes::test
