// Profiles. No test says how quick anything is: work is made to last a known time, which must then be found.
#include "support/support.hpp"

#include <chrono>
#include <thread>

namespace motes::test {
namespace {

constexpr double nap_seconds = 0.002;

// Each call of its motion takes at least a nap.
Effect sleepy(const std::string& keys) {
    Resources resources;
    resources.motions["nap"] = [](const MotionBlock& /*block*/) {
        std::this_thread::sleep_for(std::chrono::duration<double>(nap_seconds));
    };
    return single("motion = 'nap'\n" + keys, "", resources);
}

TEST(Profile, TimeIsChargedToItsPhaseAndItsEffectAndOnlyOnce) {
    const Effect slow = sleepy("");
    const Effect warm = sleepy("prewarm = 0.05\nlife = 0.04");
    const Effect plain = single("");
    World world;
    const auto start = std::chrono::steady_clock::now();
    world.start_profile();
    for (const Effect& effect : {slow, warm, plain}) {
        world.play(effect);
    }
    for (int tick = 0; tick < 5; ++tick) {
        world.step();
    }
    list_of(world, {.width = 64, .height = 64});
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;

    const Profile whole = world.profile();
    EXPECT_TRUE(whole.ticks == 5 && whole.particles == 10 && world.profile(slow).particles == 5);
    EXPECT_GE(world.profile(slow).spawn, nap_seconds); // A newborn's first step.
    EXPECT_GE(world.profile(slow).move, 4 * nap_seconds);
    EXPECT_GE(world.profile(warm).play, 3 * nap_seconds);
    EXPECT_GT(whole.draw, 0);
    EXPECT_LE(whole.total(), passed.count());
    for (const auto part :
         {&Profile::play, &Profile::move, &Profile::events, &Profile::spawn, &Profile::upkeep, &Profile::draw}) {
        EXPECT_LE(world.profile(slow).*part + world.profile(warm).*part + world.profile(plain).*part,
                  whole.*part + 1e-12);
    }
    EXPECT_EQ(world.profile(single("")).total(), 0);
    EXPECT_EQ(world.profile(Effect()).total(), 0);
}

TEST(Profile, ItIsOffUntilStartedOutlastsARollbackAndChangesNoResult) {
    const Effect effect = emitter("rate = 6e5\nspeed = [0, 99]");
    World world({.parallel_for = thread_pool(2)});
    World twin;
    world.play(effect);
    twin.play(effect);
    run(world, 2);
    EXPECT_EQ(world.profile().total() + world.profile(effect).total(), 0);
    Snapshot snapshot;
    world.save(snapshot);
    world.start_profile();
    run(world, 2);
    world.restore(snapshot);
    run(world, 2);
    run(twin, 4);
    EXPECT_EQ(world.hash(), twin.hash());

    world.stop_profile();
    const double total = world.profile(effect).total();
    run(world, 1);
    EXPECT_TRUE(world.profile(effect).ticks == 4 && world.profile(effect).particles == 140000);
    EXPECT_TRUE(total > 0 && world.profile(effect).total() == total);
    world.start_profile();
    EXPECT_EQ(world.profile().total() + world.profile(effect).total(), 0);
}

} // namespace
} // namespace motes::test
