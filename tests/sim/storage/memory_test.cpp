// Budgets, the game's allocator, and running out.
#include "determinism/busy_scene.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

struct Ledger {
    std::size_t bytes = 0;
    std::size_t calls = 0;
    std::size_t fail_from = SIZE_MAX;

    Allocator allocator() {
        const auto allocate = [](std::size_t size, std::size_t alignment, void* context) -> void* {
            Ledger& ledger = *static_cast<Ledger*>(context);
            if (ledger.calls++ >= ledger.fail_from) {
                return nullptr;
            }
            ledger.bytes += size;
            return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        };
        const auto release = [](void* memory, std::size_t size, void* context) {
            static_cast<Ledger*>(context)->bytes -= size;
            std::free(memory);
        };
        return {allocate, release, this};
    }
};

TEST(Memory, SteadyFramesAllocateNothingAndAllIsGivenBack) {
    Ledger ledger;
    {
        World world({.allocator = ledger.allocator()});
        const Effect puff = emitter("bursts = [{ count = 20 }]\nlife = [0.1, 0.2]");
        world.play(emitter("rate = 20000\nlife = [0.5, 1]"));
        Snapshot snapshot;
        std::size_t calls_when_steady = 0;
        for (int tick = 0; tick < 600; ++tick) {
            for (int i = 0; i < 30; ++i) {
                world.play(puff);
            }
            world.step();
            world.save(snapshot);
            calls_when_steady = tick == 300 ? ledger.calls : calls_when_steady;
        }
        EXPECT_GT(ledger.bytes, 28 * world.stats().particles);
        EXPECT_EQ(ledger.calls, calls_when_steady);
    }
    EXPECT_EQ(ledger.bytes, 0U);
}

TEST(Memory, TheFountainTakes48BytesAParticleAndItsSteadyFramesAllocateNothing) {
    const Effect fountain = load_effect(MOTES_SOURCE_DIR "/bench/fountain.toml").value();
    for (const int threads : {1, 3}) {
        Ledger ledger;
        World world({.allocator = ledger.allocator(), .parallel_for = thread_pool(threads)});
        DrawList list(ledger.allocator());
        Mesh mesh(ledger.allocator());
        world.play(fountain);
        run(world, 170);
        std::size_t calls_when_steady = 0;
        for (int frame = 0; frame < 50; ++frame) {
            world.step();
            world.draw({.width = 2000, .height = 2000}, list);
            mesh.build(list, list.batches());
            calls_when_steady = frame == 15 ? ledger.calls : calls_when_steady;
        }
        EXPECT_EQ(ledger.calls, calls_when_steady);
        EXPECT_EQ(mesh.vertices().size(), 4 * world.stats().particles);
        EXPECT_TRUE(threads > 1 || world.stats().bytes <= 48 * world.stats().particles) << world.stats().bytes;
    }
}

TEST(Memory, ABurstThatHasFiredKeepsNoSchedule) {
    const auto bytes_an_instance = [](const std::string& bursts) {
        World world;
        const Effect effect = emitter("life = 100\nbursts = " + bursts);
        for (int tick = 0; tick < 100; ++tick) {
            for (int i = 0; i < 20; ++i) {
                world.play(effect);
            }
            world.step();
        }
        EXPECT_EQ(world.stats().particles, 2000U);
        return world.stats().bytes / 2000;
    };
    EXPECT_LT(bytes_an_instance("[{ count = 1 }]") + 200,
              bytes_an_instance("[{ count = 1 }, { count = 1, time = 50 }]"));
}

TEST(Memory, AnInstanceWithoutItsScheduleStillEmitsByHandAndSeeks) {
    World world;
    const Instance instance = world.play(single("speed = [1, 100]\nper_cycle = ['speed']\ndirection = 0"));
    run(world, 5);
    world.emit_particle(instance, "0");
    run(world, 5);
    const std::vector<Particle> both = world.particles();
    ASSERT_EQ(both.size(), 2U);
    EXPECT_EQ(both[0].velocity.x, both[1].velocity.x);
    ASSERT_TRUE(world.seek(instance, 1));
    ASSERT_EQ(world.particles().size(), 1U);
    EXPECT_NEAR(world.particles()[0].position.x, both[0].velocity.x, 1e-3);
    EXPECT_TRUE(is_sound(world));
}

TEST(Memory, RunningOutAtAnyPointLosesOnlyWhatDidNotFit) {
    const Effect effect = emitter("rate = 3000\nlife = 0.3");
    bool ran_out = true;
    for (std::size_t limit = 0; ran_out; ++limit) {
        Ledger ledger = {.fail_from = limit};
        {
            World world({.allocator = ledger.allocator()});
            Snapshot snapshot;
            for (int tick = 0; tick < 12; ++tick) {
                const Instance instance = world.play(effect);
                world.emit_particle(instance, "0", {.size = 2});
                world.kill(tick % 5 == 4 ? instance : Instance{});
                world.step();
                if (tick == 3) {
                    world.save(snapshot);
                } else if (tick == 7) {
                    world.replace(effect, effect);
                } else if (tick == 9) {
                    world.restore(snapshot);
                }
                ASSERT_EQ(world.particles().size(), world.stats().particles) << limit;
            }
        }
        EXPECT_EQ(ledger.bytes, 0U);
        ran_out = ledger.calls > limit;
    }
}

TEST(Memory, EveryFeatureAndTheDrawingSurviveRunningOut) {
    const BusyScene script;
    for (const std::size_t limit : {2U, 9U, 30U, 60U, 90U, 130U, 180U, 250U}) {
        Ledger ledger = {.fail_from = limit};
        {
            std::set<Problem> problems;
            World world(
                {.allocator = ledger.allocator(), .log = [&](const Diagnostic& it) { problems.insert(it.problem); }});
            DrawList list(ledger.allocator());
            Mesh mesh(ledger.allocator());
            BusyScene scene = script;
            for (int tick = 0; tick < 50; ++tick) {
                scene.tick(world, tick);
                world.draw({.width = 40, .height = 40}, list);
                mesh.build(list, list.batches());
            }
            EXPECT_EQ(world.particles().size(), world.stats().particles) << limit;
            EXPECT_EQ(problems, std::set{Problem::out_of_memory}) << limit;
        }
        EXPECT_EQ(ledger.bytes, 0U);
    }
}

TEST(Memory, AReservedWorldAsksOnceAndPlaysTheSame) {
    World plain;
    BusyScene script;
    BusyScene again = script;
    for (int tick = 0; tick < 100; ++tick) {
        script.tick(plain, tick);
    }
    Ledger ledger;
    {
        World reserved({.allocator = ledger.allocator(), .reserved_bytes = 2 * plain.stats().peak_bytes});
        for (int tick = 0; tick < 100; ++tick) {
            again.tick(reserved, tick);
        }
        EXPECT_EQ(reserved.hash(), plain.hash());
        EXPECT_EQ(reserved.stats().bytes, plain.stats().bytes);
        EXPECT_EQ(ledger.calls, 1U);
    }
    EXPECT_EQ(ledger.bytes, 0U);
}

TEST(Memory, AFullBlockDropsBirthsAndIsWholeAgainAfterwards) {
    std::vector<Problem> problems;
    World world({.reserved_bytes = 4'000'000, .log = [&](const Diagnostic& it) { problems.push_back(it.problem); }});
    const Instance flood = world.play(emitter("rate = 300000\nlife = 9"));
    run(world, 60);
    EXPECT_GT(world.stats().particles, 30000U);
    EXPECT_EQ(world.stats().births + world.stats().dropped_births, 300000U);
    ASSERT_FALSE(problems.empty());
    EXPECT_EQ(problems.back(), Problem::out_of_memory);

    world.kill(flood);
    run(world, 2);
    world.play(emitter("rate = 6000000\nlife = 9")); // Most of the block, in one piece.
    run(world, 3);
    EXPECT_EQ(world.stats().particles, 100000U);
}

TEST(Memory, ABlockThatCannotBeHadIsAnError) {
    Ledger ledger = {.fail_from = 0};
    int complaints = 0;
    World world(
        {.allocator = ledger.allocator(), .reserved_bytes = 1000000, .log = [&](const Diagnostic&) { ++complaints; }});
    EXPECT_EQ(complaints, 1);
    EXPECT_FALSE(world.play(emitter("rate = 1")));
    EXPECT_EQ(world.stats().dropped_instances, 1U);
}

TEST(Memory, PastTheBudgetsAllIsCountedAndMemoryStaysPut) {
    const Effect effect = emitter("rate = 6e8\nlife = [0, 0.2]");
    World world({.max_particles = 5000, .max_instances = 10});
    std::size_t settled = 0;
    for (int tick = 0; tick < 300; ++tick) {
        world.play(effect);
        world.step();
        ASSERT_LE(world.stats().particles, 5000U);
        settled = tick == 100 ? world.stats().peak_bytes : settled;
    }
    const WorldStats stats = world.stats();
    EXPECT_EQ(stats.dropped_instances, 290U);
    EXPECT_EQ(stats.births + stats.dropped_births, std::uint64_t{10'000'000} * (10 * 300 - 45));
    EXPECT_LE(stats.peak_bytes, settled);
}

// The rule in docs/reference/limits.md.
std::size_t enough_for(const WorldDef& def) {
    return 1'000'000 + 1000 * def.max_particles + 5000 * def.max_instances;
}

TEST(Memory, EffectsAndInstancesThatEachFillTheBudgetInTurnShareOneLot) {
    const WorldDef def = {.max_particles = 20000, .max_instances = 200};
    World world(def);
    std::vector<Effect> effects;
    for (std::size_t turn = 0; turn < 200; ++turn) {
        effects.push_back(turn % 2 == 0 ? emitter("bursts = [{ count = 1e6 }]\nlife = 0.02") : effects[0]);
        world.play(effects.back(), {.keep_alive = true});
        run(world, 3);
    }
    EXPECT_EQ(world.stats().births, 200 * def.max_particles);
    EXPECT_LT(world.stats().peak_bytes, 1'000'000 + def.max_particles * 28 * 10);
}

TEST(Memory, ParticlesThatDieAtOnceCannotFillTheBudgetOnceForEachEmitter) {
    std::string text;
    for (int i = 0; i < 100; ++i) {
        text += "[[emitter]]\nrate = 1e9\nlife = 0\nprewarm = 0.1\n";
    }
    World world({.max_particles = 10000});
    world.play(effect_from(text));
    const std::uint64_t births = world.stats().births;
    run(world, 3);
    EXPECT_EQ(world.stats().births - births, 30000U);
    EXPECT_LT(world.stats().peak_bytes, 1'000'000U + 10000 * 28 * 10);
}

TEST(Memory, ManyInstancesReserveNoMoreThanTheBudgetBetweenThem) {
    const Effect effect = emitter("rate = 60\nlife = 99");
    World world({.max_particles = 5000});
    for (int i = 0; i < 2000; ++i) {
        world.play(effect);
    }
    world.step();
    EXPECT_LT(world.stats().peak_bytes, 2000U * 2000);
}

TEST(Memory, PlayingAndKillingWithNoTickKeepsOnlyTheHandles) {
    const Effect effect = emitter("rate = 60");
    World world({.max_instances = 4});
    const Instance kept = world.play(effect);
    for (int i = 0; i < 20000; ++i) {
        world.kill(world.play(effect));
    }
    world.step();
    EXPECT_TRUE(world.alive(kept) && world.finished().size() == 20000);
    EXPECT_LT(world.stats().peak_bytes, 1'200'000U);
}

TEST(Memory, TheRuleOfThumbHoldsEveryBuiltinAtItsBudgets) {
    WorldDef def = {.max_particles = 2000, .max_instances = 50};
    def.reserved_bytes = enough_for(def);
    def.log = [](const Diagnostic& it) { EXPECT_NE(it.problem, Problem::out_of_memory); };
    World world(def);
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        for (int tick = 0; tick < 80; ++tick) {
            world.play(effect);
            world.step();
        }
        world.kill(Group{});
    }
    EXPECT_GT(world.stats().dropped_births, 0U);
}

TEST(Memory, ASnapshotHoldsTheLiveParticlesAndNotTheRoomOfThePast) {
    Ledger ledger;
    World world({.allocator = ledger.allocator()});
    world.play(emitter("bursts = [{ count = 500000 }]\nrate = 600\nlife = 0.1"));
    run(world, 20);
    const std::size_t before = ledger.bytes;
    Snapshot snapshot;
    world.save(snapshot);
    EXPECT_GT(before, 24U * 500000);
    EXPECT_LT(ledger.bytes - before, 10000U);
}

TEST(Memory, RollingBackEveryTickAllocatesNothing) {
    Ledger ledger;
    World world({.allocator = ledger.allocator()});
    const Effect effect = emitter("rate = 400\nlife = [0.2, 0.5]");
    for (int i = 0; i < 50; ++i) {
        world.play(effect);
    }
    Snapshot snapshot;
    std::size_t calls_when_steady = 0;
    for (int tick = 0; tick < 400; ++tick) {
        world.save(snapshot);
        run(world, 3);
        world.restore(snapshot);
        world.step();
        calls_when_steady = tick == 200 ? ledger.calls : calls_when_steady;
    }
    EXPECT_EQ(ledger.calls, calls_when_steady);
}

TEST(Memory, AnEffectThatReplacedAnotherIsForgottenThoughItWasPlayedToo) {
    World world;
    const auto bytes_after = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            const Effect one = emitter("bursts = [{ count = 999 }]\nlife = 0.02");
            const Effect other = emitter("bursts = [{ count = 998 }]\nlife = 0.02");
            world.play(one);
            world.play(other);
            world.replace(one, other);
            run(world, 9);
        }
        return world.stats().bytes;
    };
    const std::size_t early = bytes_after(5);
    EXPECT_EQ(bytes_after(20), early);
}

} // namespace
} // namespace motes::test
