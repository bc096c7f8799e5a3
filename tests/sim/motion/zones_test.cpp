// Zones, emitters that replace their oldest, and bursts for each pixel.
#include "support/support.hpp"

namespace motes::test {
namespace {

std::vector<Event> deaths_in(const std::string& keys, const PlayOptions& options = {}, double tick_rate = 60) {
    World world({.tick_rate = tick_rate});
    world.play(emitter("bursts = [{ count = 90, even = true }]\nlife = 9\nevents.death = true\n" + keys), options);
    return events_of(world, static_cast<int>(2 * tick_rate));
}

TEST(Zones, WhatLeavesDiesOnTheEdgeAtAnySpeedAndTickRate) {
    for (const auto& [speed, rate] : {std::pair("90", 60.0), {"90000", 60.0}, {"200", 7.0}}) {
        const std::string launch = std::string("speed = ") + speed + "\n";
        const auto round = deaths_in(launch + "zones = [{ type = 'circle', radius = 20, kill = 'outside' }]",
                                     {.position = {50, 0}, .scale = 2}, rate);
        ASSERT_EQ(round.size(), 90U);
        for (const Event& it : round) {
            EXPECT_NEAR(std::abs(point(it.position) - 50.0), 40, 0.01);
        }
        const std::string box = launch + "zones = [{ type = 'box', width = 60, height = 20, kill = 'outside' }]\n";
        for (const std::string space : {"space = 'world'", "space = 'local'"}) {
            const auto boxed = deaths_in(box + space, {.rotation = 30}, rate);
            ASSERT_EQ(boxed.size(), 90U);
            for (const Event& it : boxed) {
                const Complex own = point(it.position) * polar(1, -30);
                EXPECT_NEAR(std::max(std::abs(own.real()) / 30, std::abs(own.imag()) / 10), 1, 1e-3);
            }
        }
    }
}

TEST(Zones, WhatEntersDiesEvenIfItWouldCrossInOneTick) {
    const auto deaths = deaths_in("speed = 60000\nzones = [{ type = 'circle', radius = 50, position = { x = 100 } }]");
    EXPECT_EQ(deaths.size(), 15U); // Those within 30 degrees of the line to it, at steps of 4.
    for (const Event& it : deaths) {
        EXPECT_NEAR(std::abs(point(it.position) - 100.0), 50, 0.05);
    }
    EXPECT_EQ(
        deaths_in("speed = 60000\nzones = [{ type = 'box', width = 1, height = 200, offset = { x = -100 } }]").size(),
        23U);
    EXPECT_EQ(deaths_in("zones = [{ type = 'box', width = 1, height = 1 }]").size(), 90U);
    EXPECT_EQ(deaths_in("zones = [{ type = 'box', width = 1, height = 1, kill = 'outside' }]").size(), 0U);
    EXPECT_EQ(deaths_in("zones = [{ type = 'circle', radius = 1, offset = { x = 5 } }]").size(), 0U);
}

TEST(Zones, OneIsMetOnTheWayToABounceAndAfterIt) {
    const std::string falling = "speed = [500, 700]\ndirection = 90\ncollision = { floor = 150, bounce = 1 }\n";
    const auto before =
        deaths_in(falling + "zones = [{ type = 'box', width = 99, height = 50, offset = { y = 173 } }]");
    ASSERT_EQ(before.size(), 90U);
    for (const Event& it : before) {
        EXPECT_NEAR(it.position.y, 148, 0.01);
    }
    EXPECT_EQ(deaths_in(falling + "zones = [{ type = 'box', width = 99, height = 50, offset = { y = 176 } }]").size(),
              0U);
    EXPECT_EQ(deaths_in(falling + "zones = [{ type = 'box', width = 99, height = 2, offset = { y = -9 } }]").size(),
              90U);
}

TEST(Zones, WeatherMeetsThemOnItsTile) {
    EXPECT_EQ(
        deaths_in(
            "offset.x = 84\nwrap.width = 64\nzones = [{ type = 'box', width = 70, height = 9, kill = 'outside' }]")
            .size(),
        0U);
}

TEST(WhenFull, TheNewestAreKept) {
    for (const std::string births : {"rate = 45", "rate = 6000", "bursts = [{ count = 25, every = 0.3 }]",
                                     "bursts = [{ count = 3, every = 0.1 }]"}) {
        const std::vector<Particle> all = after(emitter(births + "\nlife = 99"), 60);
        const std::vector<Particle> kept =
            after(emitter(births + "\nlife = 99\nmax_particles = 10\nwhen_full = 'replace'"), 60);
        ASSERT_EQ(kept.size(), 10U) << births;
        for (std::size_t i = 0; i < kept.size(); ++i) {
            EXPECT_EQ(kept[i].id, all[all.size() - 10 + i].id) << births;
        }
    }
}

TEST(WhenFull, ItHoldsForTheGamesOwnParticlesInEachInstanceAndTakesNoMoreRoom) {
    World world;
    const Effect prints = emitter("name = 'prints'\nlife = 1e6\nmax_particles = 3\nwhen_full = 'replace'");
    const std::array instances = {world.play(prints, {.keep_alive = true}), world.play(prints, {.keep_alive = true})};
    std::size_t early_bytes = 0;
    for (int n = 0; n < 3000; ++n) {
        world.emit_particle(instances[n % 2], "prints", {.position = Vec2{static_cast<float>(n), 0}});
        world.step();
        early_bytes = n == 500 ? world.stats().bytes : early_bytes;
    }
    std::set<float> places;
    for (const Particle& it : world.particles()) {
        places.insert(it.position.x);
    }
    EXPECT_EQ(places, (std::set<float>{2994, 2995, 2996, 2997, 2998, 2999}));
    EXPECT_LE(world.stats().bytes, early_bytes);
    EXPECT_TRUE(is_sound(world));
}

TEST(PerPixel, ABurstRedrawsItsMask) {
    Image mask = {70, 50, {}};
    for (int i = 0; i < 70 * 50; ++i) {
        mask.pixels.push_back(
            {static_cast<std::uint8_t>(i % 251), 9, 9, static_cast<std::uint8_t>(i % 3 == 0 ? 0 : 1 + i % 255)});
    }
    const Effect effect =
        emitter("shape = { type = 'mask', image = 'logo', colored = true }\nbursts = [{ count = 2, per_pixel = true }]",
                "", {.images = {{"logo", mask}}});
    std::map<int, int> births;
    for (const Particle& it : after(effect, 1)) {
        const int pixel =
            static_cast<int>(std::floor(it.position.y) + 25) * 70 + static_cast<int>(std::floor(it.position.x) + 35);
        births[pixel] += 1;
        ASSERT_NEAR(it.r * 255, mask.pixels.at(static_cast<std::size_t>(pixel)).r, 0.01);
        ASSERT_NEAR(it.a * 255, mask.pixels.at(static_cast<std::size_t>(pixel)).a, 0.01);
    }
    for (int i = 0; i < 70 * 50; ++i) {
        ASSERT_EQ(births[i], i % 3 == 0 ? 0 : 2) << i;
    }
}

} // namespace
} // namespace motes::test
