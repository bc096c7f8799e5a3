// The thread pool, and that sharing work out changes nothing.
#include "determinism/busy_scene.hpp"
#include "support/support.hpp"

#include <atomic>
#include <thread>

namespace motes::test {
namespace {

template <class Work>
void share(const ParallelFor& pool, std::size_t count, const Work& work) {
    pool(count, {[](std::size_t chunk, const void* context) { (*static_cast<const Work*>(context))(chunk); }, &work});
}

TEST(ThreadPool, OneThreadOrFewerIsNoPool) {
    EXPECT_FALSE(thread_pool(1));
    EXPECT_FALSE(thread_pool(-3));
    EXPECT_TRUE(thread_pool(1000000));
}

TEST(ThreadPool, EachChunkRunsOnceBeforeTheCallReturns) {
    const ParallelFor pool = thread_pool(5);
    for (std::size_t round = 0; round < 2000; ++round) {
        std::vector<int> runs(round % 40);
        share(pool, runs.size(), [&](std::size_t chunk) { runs[chunk] += 1; });
        ASSERT_EQ(runs, std::vector(runs.size(), 1));
    }
}

// No chunk can end until all have begun, so this would hang on fewer threads.
TEST(ThreadPool, AllItsThreadsWorkAtOnceEvenAfterSleeping) {
    const ParallelFor pool = thread_pool(4);
    for (int round = 0; round < 2; ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        std::array<std::thread::id, 4> ids;
        std::atomic<std::size_t> begun = 0;
        share(pool, ids.size(), [&](std::size_t chunk) {
            ids[chunk] = std::this_thread::get_id();
            for (begun += 1; begun < ids.size();) {
                std::this_thread::yield();
            }
        });
        EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 4U);
        EXPECT_EQ(std::count(ids.begin(), ids.end(), std::this_thread::get_id()), 1);
    }
}

TEST(ThreadPool, ItCanBeCalledFromSeveralThreadsAndFromItsOwn) {
    const ParallelFor pool = thread_pool(3);
    std::atomic<int> runs = 0;
    const auto call_often = [&] {
        for (int round = 0; round < 200; ++round) {
            share(pool, 5, [&](std::size_t) { share(pool, 3, [&](std::size_t) { runs += 1; }); });
        }
    };
    std::thread other(call_often);
    call_often();
    other.join();
    EXPECT_EQ(runs, 2 * 200 * 5 * 3);
}

// Runs them last first, and remembers the most that it was given.
ParallelFor backwards(std::size_t& most) {
    return [&most](std::size_t count, Task task) {
        for (most = std::max(most, count); count > 0;) {
            task(--count);
        }
    };
}

TEST(Threads, StepsListsAndCanvasesAreAllCutUp) {
    std::size_t most = 0;
    World world({.parallel_for = backwards(most)});
    // No one of these is worth cutting up by itself.
    for (int effect = 0; effect < 12; ++effect) {
        world.play(emitter("bursts = [{ count = 5000 }]\nspeed = [0, 4000]\ndraw = 'circle'\nsize = 5"));
    }
    world.step();
    most = 0;
    world.step();
    EXPECT_GE(std::exchange(most, 0), 7U);
    const DrawList list = list_of(world, {.width = 300, .height = 300});
    EXPECT_GE(std::exchange(most, 0), 7U);
    Canvas::create({.width = 300, .height = 300, .parallel_for = backwards(most)}).value().draw(list);
    EXPECT_GE(most, 4U);
}

TEST(Threads, ALargeEmittersBatchesHoldItsParticlesInOrder) {
    for (const bool behind : {false, true}) {
        World world({.parallel_for = thread_pool(3)});
        world.play(emitter(std::string("rate = 900000\nlife = [0, 0.3]\nspeed = [0, 9000]\n") +
                           (behind ? "newest = 'behind'" : "")));
        run(world, 8);
        std::vector<float> expected;
        for (const Particle& particle : world.particles()) {
            expected.push_back(std::floor(particle.position.x));
        }
        const DrawList list = list_of(world, {.width = 9000, .height = 9000});
        std::vector<float> found;
        for (const Batch& batch : list.batches()) {
            found.insert(found.end(), batch.x.begin(), batch.x.end());
        }
        EXPECT_GT(found.size(), 50000U);
        EXPECT_TRUE(found == expected);
        EXPECT_EQ(list.batches().size() > 1, !behind);
        EXPECT_EQ(list.calls().size(), 1U);
    }
}

TEST(Threads, TheCrowdIsTheSameWhenItsChunksRunBackwards) {
    std::size_t most = 0;
    EXPECT_EQ(run_crowd({.parallel_for = backwards(most)}), run_crowd({}));
    EXPECT_GE(most, 7U);
}

} // namespace
} // namespace motes::test
