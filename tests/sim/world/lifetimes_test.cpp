// What a world and its snapshots keep alive, and what its handles name.
#include "support/support.hpp"

#include <memory>

namespace motes::test {
namespace {

// Its motion holds a copy of the witness.
Effect witnessed(const std::shared_ptr<int>& witness, const std::string& keys = "life = 0.1") {
    return single(keys + "\nmotion = 'm'", "", {.motions = {{"m", [witness](const MotionBlock&) {}}}});
}

TEST(Lifetimes, ADroppedEffectIsFreedWhateverOnceHeldIt) {
    const auto witness = std::make_shared<int>();
    World world;
    World other;
    Snapshot reused;
    Snapshot later;
    {
        const Effect effect = witnessed(witness);
        world.play(effect);
        other.play(effect);
    }
    for (int tick = 0; tick < 10; ++tick) {
        EXPECT_TRUE(tick > 5 || witness.use_count() > 1) << "it is still playing";
        world.step();
        other.step();
        world.save(reused);
    }
    other.save(later);
    EXPECT_EQ(witness.use_count(), 1);
    EXPECT_TRUE(world.restore(later) && is_sound(world));
}

TEST(Lifetimes, ASnapshotKeepsWhatWasPlayingInIt) {
    const auto witness = std::make_shared<int>();
    World world;
    const Instance instance = world.play(witnessed(witness));
    Snapshot snapshot;
    world.save(snapshot);
    run(world, 20);
    ASSERT_TRUE(world.restore(snapshot));
    run(world, 1);
    EXPECT_EQ(world.count(instance), 1U);
    run(world, 20);
    snapshot = Snapshot();
    EXPECT_EQ(witness.use_count(), 1);
}

TEST(Lifetimes, ThePoolsOfADroppedEffectAreFreedWithNoFurtherPlay) {
    World world;
    world.play(emitter("bursts = [{ count = 100000 }]\nlife = 0.05"));
    run(world, 1);
    const std::size_t busy = world.stats().bytes;
    run(world, 10);
    EXPECT_LT(world.stats().bytes + 2'000'000, busy);
}

TEST(Lifetimes, AnIdleEffectThatTheGameHoldsKeepsItsPlaceInTheDrawOrder) {
    const Effect first = single("name = 'first'\nlife = 0.1");
    World world;
    world.play(first);
    world.play(single("name = 'dropped'\nlife = 0.1"));
    world.play(single("name = 'second'"));
    run(world, 30);
    world.play(first);
    run(world, 1);
    EXPECT_EQ(world.particles().at(0).emitter, "first");
}

TEST(Lifetimes, MemoryStaysFlatThroughAnHourOfSnapshotsAndReloadsInTwoWorlds) {
    const auto witness = std::make_shared<int>();
    const auto version = [&](int number) {
        const std::string keys =
            "rate = 20\nlife = 1\nmotion = 'm'\ninherit_velocity = 1\nsize = " + std::to_string(number % 9 + 1);
        return emitter(keys, "", {.motions = {{"m", [witness](const MotionBlock&) {}}}});
    };
    // All that the worlds and the snapshots take comes through this.
    std::size_t bytes = 0;
    const Allocator counting = {[](std::size_t size, std::size_t alignment, void* total) {
                                    *static_cast<std::size_t*>(total) += size;
                                    return std::aligned_alloc(alignment,
                                                              (size + alignment - 1) / alignment * alignment);
                                },
                                [](void* memory, std::size_t size, void* total) {
                                    *static_cast<std::size_t*>(total) -= size;
                                    std::free(memory);
                                },
                                &bytes};
    std::array worlds = {World({.tick_rate = 30, .allocator = counting}),
                         World({.tick_rate = 30, .allocator = counting})};
    std::array<Snapshot, 8> ring;
    Effect torch = version(0);
    const Instance carried = worlds[0].play(torch);
    worlds[1].play(torch);
    std::array<std::size_t, 6> most = {}; // In each ten minutes.
    for (int tick = 0; tick < 3600 * 30; ++tick) {
        if (tick % 45 == 0) {
            const Effect hit = witnessed(witness, "life = 0.5");
            worlds[0].play(hit);
            worlds[1].play(hit);
        }
        if (tick % 300 == 0) {
            const Effect edited = version(tick / 300);
            worlds[0].replace(torch, edited);
            worlds[1].replace(torch, edited);
            torch = edited;
        }
        if (tick % 100 == 3 && tick > 8) {
            ASSERT_TRUE(worlds[0].restore(ring[(tick + 2) % ring.size()]));
        }
        worlds[0].move(carried, {static_cast<float>(tick % 500), 0});
        worlds[0].step();
        worlds[1].advance(1.0 / 30);
        worlds[0].save(ring[tick % ring.size()]);
        most[tick / (600 * 30)] = std::max(most[tick / (600 * 30)], bytes);
        ASSERT_LE(witness.use_count(), 10) << "at tick " << tick;
    }
    EXPECT_LE(most[5], most[0] + most[0] / 10);
    EXPECT_TRUE(worlds[0].count(carried) > 10 && is_sound(worlds[0]) && is_sound(worlds[1]));
}

TEST(Handles, ThoseOfAnotherWorldNameNothing) {
    const Effect effect = single("");
    const ColliderDef ground = {Plane{{0, 100}, {0, -1}}};
    World world;
    World other;
    const std::array instances = {world.play(effect), other.play(effect)};
    const std::array colliders = {world.add_collider(ground), other.add_collider(ground)};
    world = World();
    const Instance instance = world.play(effect);
    const Collider collider = world.add_collider(ground);
    for (const std::size_t i : {0U, 1U}) {
        EXPECT_FALSE(world.alive(instances[i]) || world.set_collider(colliders[i], ground));
        world.kill(instances[i]);
        world.remove_collider(colliders[i]);
    }
    EXPECT_TRUE(world.alive(instance) && world.set_collider(collider, ground));
}

TEST(Handles, AClearedWorldIsAsANewOne) {
    const auto witness = std::make_shared<int>();
    const Effect effect = emitter("rate = 90\nspeed = 50\nwind = 1\ncollision = {}");
    World world({.tick_rate = 50, .seed = 3});
    const Instance old = world.play(witnessed(witness, "life = 9"));
    world.add_collider({Circle{{0, 9}, 5}});
    world.set_wind({5, 0});
    world.set_paused(Group{0}, true);
    world.shift_origin({7, 7});
    world.set_quality(0.5);
    run(world, 7);
    world.clear();
    EXPECT_EQ(witness.use_count(), 1);

    World fresh({.tick_rate = 50, .seed = 3});
    fresh.set_quality(0.5);
    for (World* const it : {&world, &fresh}) {
        it->play(effect);
        run(*it, 20);
    }
    EXPECT_FALSE(world.alive(old));
    EXPECT_EQ(world.hash(), fresh.hash());
}

} // namespace
} // namespace motes::test
