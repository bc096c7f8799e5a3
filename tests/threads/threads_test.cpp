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

// Forty effects, of which none is worth cutting up by itself.
void play_many_streams(World& world, const std::string& more_keys = "") {
    for (int effect = 0; effect < 40; ++effect) {
        const Effect stream = emitter("rate = 3000\nlife = [0.1, 0.4]\nspeed = 50\n" + more_keys);
        world.play(stream);
        world.play(stream, {.position = {9, 9}});
    }
}

TEST(Threads, TheBirthsOfManySmallPoolsAreShared) {
    std::size_t most = 0;
    World world({.parallel_for = backwards(most)});
    World alone;
    for (World* const each : {&world, &alone}) {
        play_many_streams(*each);
        each->step(); // There is nothing to move yet.
    }
    EXPECT_EQ(world.stats().particles, 4000U);
    EXPECT_GE(most, 3U);
    run(world, 40);
    run(alone, 40);
    EXPECT_EQ(world.hash(), alone.hash());
}

// Births that fail their chance hold a place in the budget only until they are spawned.
TEST(Threads, AFullBudgetDropsTheSameBirths) {
    std::size_t most = 0;
    World world({.max_particles = 3000, .parallel_for = backwards(most), .log = nullptr});
    World alone({.max_particles = 3000, .log = nullptr});
    for (World* const each : {&world, &alone}) {
        play_many_streams(*each, "chance = 0.5");
        run(*each, 20);
    }
    EXPECT_GT(alone.stats().dropped_births, 0U);
    EXPECT_EQ(world.stats().dropped_births, alone.stats().dropped_births);
    EXPECT_EQ(world.hash(), alone.hash());
}

TEST(Threads, NoChunkCallsTheAllocator) {
    struct Watch {
        bool is_in_chunk = false;
        int calls = 0, calls_in_chunks = 0;
    } watch;
    const Allocator allocator = {
        [](std::size_t size, std::size_t alignment, void* context) {
            Watch& it = *static_cast<Watch*>(context);
            (it.is_in_chunk ? it.calls_in_chunks : it.calls) += 1;
            return ::operator new(size, std::align_val_t(alignment));
        },
        [](void* memory, std::size_t, void*) { ::operator delete(memory, std::align_val_t(64)); }, &watch};
    const auto in_order = [&](std::size_t count, Task task) {
        watch.is_in_chunk = true;
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            task(chunk);
        }
        watch.is_in_chunk = false;
    };
    World world({.allocator = allocator, .parallel_for = in_order});
    play_many_streams(world);
    watch.calls = 0;
    run(world, 40);
    EXPECT_GT(watch.calls, 80); // Each pool has grown several times.
    EXPECT_EQ(watch.calls_in_chunks, 0);
}

TEST(Threads, TheCrowdIsTheSameWhenItsChunksRunBackwards) {
    std::size_t most = 0;
    EXPECT_EQ(run_crowd({.parallel_for = backwards(most)}), run_crowd({}));
    EXPECT_GE(most, 7U);
}

} // namespace
} // namespace motes::test
