// Weather that collides is as dense in the open as it would be with nothing to hit.
#include "sim/collision/terrain.hpp"

namespace motes::test {
namespace {

Effect weather(const std::string& keys) {
    return emitter("shape = { type = 'box', width = 200, height = 200 }\nwrap = { width = 200, height = 200 }\n" +
                   keys);
}

// Of those that are falling, in strips of 20 px from the top of the tile down to y = 40.
std::array<double, 7> falling_by_strip(const World& world, float tile_y = 0) {
    std::array<double, 7> counts = {};
    for (const Particle& particle : world.particles()) {
        const float y = particle.position.y - tile_y;
        if (y >= -100 && y < 40 && particle.velocity.y > 0) {
            counts.at(static_cast<std::size_t>((y + 100) / 20)) += 1;
        }
    }
    return counts;
}

TEST(Weather, IsEvenlyDenseAboveWhateverItLandsOn) {
    const std::vector<std::vector<ColliderDef>> lands = {
        {}, {{Plane{{0, 550}, {0, -1}}}}, {{Segment{{-9000, 550}, {9000, 550}}}}};
    for (const std::vector<ColliderDef>& colliders : lands) {
        for (const std::string response : {"type = 'die'", "type = 'stick', shelter = 90", "bounce = 0.1"}) {
            const std::string keys =
                "rate = 10000\nlife = 2\nprewarm = 2\nspeed = [150, 300]\ndirection = 70\ncollision = { " + response +
                (colliders.empty() ? ", floor = 50 }\n" : " }\n");
            for (const std::string space : {"", "space = 'local'"}) {
                World world = world_with(colliders);
                world.play(weather(keys + space), {.position = {300, 500}});
                run(world, 10);
                for (const double count : falling_by_strip(world, 500)) { // 20,000 on the tile.
                    EXPECT_NEAR(count, 2000, 170) << colliders.size() << response << space;
                }
            }
        }
    }
}

TEST(Weather, ComesInAsOldAndAsFastAsItWouldHaveBeen) {
    const std::string keys = "rate = 10000\nlife = 2\nprewarm = 2\ngravity = { y = 400 }\ndrag = 1\n";
    const auto measure = [](const std::vector<Particle>& all, const auto& of_one) {
        std::vector<Particle> high;
        std::copy_if(all.begin(), all.end(), std::back_inserter(high),
                     [](const Particle& p) { return p.position.y < 0; });
        return spread_of(high, of_one);
    };
    const std::vector<Particle> landing = after(weather(keys + "collision = { type = 'die', floor = 0 }"), 5);
    const auto age = [](const Particle& p) { return double{p.age}; };
    const auto error = [](const Particle& p) { return std::abs(p.velocity.y - 400 * (1 - std::exp(-p.age))); };
    EXPECT_NEAR(static_cast<double>(landing.size()), 10000, 300);
    EXPECT_NEAR(measure(landing, age).mean, 1, 0.03);
    EXPECT_LT(measure(landing, error).high, 0.1);
}

TEST(Weather, LandsAtItsFullRateAndABurstNeitherRunsOutNorGrows) {
    const std::string keys = "drift = { y = 100 }\nevents = { hit = true }\ncollision = { type = 'die', floor = 90 }\n";
    World stream = with(weather(keys + "rate = 1000\nlife = 5\nprewarm = 5"));
    EXPECT_NEAR(static_cast<double>(events_of(stream, 120).size()), 5000, 200); // All, in the time to cross the tile.
    World burst = with(weather(keys + "bursts = [{ count = 500 }]\nlife = 1000"));
    run(burst, 600);
    EXPECT_EQ(burst.stats().particles, 500U);
}

TEST(Weather, DoesNotComeInAtTheSideUnderThinGround) {
    World world = world_with({{Segment{{-9000, 50}, {9000, 50}}}});
    world.play(emitter("rate = 500\nlife = 3\nshape = { type = 'box', width = 200 }\nwrap = { width = 200 }\n"
                       "drift = { x = 100, y = 100 }\ncollision = { type = 'die' }"));
    run(world, 120);
    EXPECT_LT(spread_of(world.particles(), [](const Particle& p) { return p.position.y; }).high, 50);
}

TEST(Weather, IsTheSameOnAnyThreadsAndAfterASeekAndKeepsToItsBudget) {
    const std::string keys =
        "rate = 40000\nlife = 1\nspeed = [200, 400]\ndirection = 80\ncollision = { bounce = 0.3 }\n";
    std::array<std::uint64_t, 3> hashes = {};
    for (std::size_t way = 0; way < hashes.size(); ++way) {
        World world({.parallel_for = thread_pool(way == 1 ? 4 : 1)});
        world.add_collider({Plane{{0, 50}, {0, -1}}});
        const Instance instance = world.play(weather(keys));
        way == 2 ? static_cast<void>(world.seek(instance, 1.5)) : run(world, 90);
        run(world, 1);
        hashes[way] = world.hash();
    }
    EXPECT_EQ(hashes[1], hashes[0]);
    EXPECT_EQ(hashes[2], hashes[0]);

    World world = world_with({{Plane{{0, 50}, {0, -1}}}});
    world.play(weather(keys + "max_particles = 3000"));
    run(world, 40);
    EXPECT_LE(world.stats().particles, 3000U);
}

} // namespace
} // namespace motes::test
