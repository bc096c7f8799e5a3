// The same inputs give the same bits.
#include "determinism/busy_scene.hpp"
#include "support/support.hpp"

#include <thread>

namespace motes::test {
namespace {

std::vector<Vec2> positions_of(const World& world, Instance instance, std::string_view emitter = "0") {
    std::vector<Vec2> positions;
    for (const Particle& particle : world.particles()) {
        if (particle.instance == instance && particle.emitter == emitter) {
            positions.push_back(particle.position);
        }
    }
    EXPECT_FALSE(positions.empty());
    return positions;
}

// golden.cpp compares the instruction sets. That rests on these.
TEST(Replay, AWorldTakesItsInstructionSetAndBothHashesFollowTheSeed) {
    for (const std::string_view simd : simd_names()) {
        EXPECT_EQ(World({.simd = std::string(simd)}).simd(), simd);
    }
    const Hashes usual = run_busy_scene({});
    const Hashes other = run_busy_scene({.seed = 1});
    EXPECT_TRUE(usual.state != other.state && usual.pixels != other.pixels);
}

TEST(Replay, EveryBuiltinRollsBackPastInstancesThatStartAndFinish) {
    const Effect puff = emitter("bursts = [{ count = 9 }]\nlife = 0.05\nspeed = [0, 9]");
    Snapshot snapshot;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        World world;
        const Instance first = world.play(effect);
        run(world, 5);
        const auto play_on = [&] {
            const Instance second = world.play(effect, {.position = {9, 0}});
            std::vector<std::uint64_t> hashes;
            for (int tick = 0; tick < 40; ++tick) {
                world.play(puff);
                world.move(second, {static_cast<float>(tick), 0});
                world.kill(tick == 20 ? first : Instance{});
                world.step();
                hashes.push_back(world.hash());
            }
            return std::pair(hashes, picture(world, {.width = 64, .height = 64}).pixels);
        };
        ASSERT_TRUE(world.save(snapshot));
        const auto first_time = play_on();
        ASSERT_TRUE(world.restore(snapshot));
        EXPECT_TRUE(world.alive(first)) << builtin.name;
        EXPECT_TRUE(play_on() == first_time) << builtin.name;
    }
}

TEST(Replay, ChunksCanRunInAnyOrderAndOnAnyThread) {
    std::size_t most_chunks = 0;
    const ParallelFor backwards = [&](std::size_t count, Task task) {
        most_chunks = std::max(most_chunks, count);
        while (count > 0) {
            task(--count);
        }
    };
    const ParallelFor threaded = [](std::size_t count, Task task) {
        std::vector<std::jthread> threads;
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            threads.emplace_back(task, chunk);
        }
    };
    const Hashes expected = run_busy_scene({});
    EXPECT_EQ(run_busy_scene({.parallel_for = backwards}), expected);
    EXPECT_EQ(run_busy_scene({.parallel_for = threaded}), expected);
    EXPECT_GE(most_chunks, 2U);

    // Enough births in one tick for those to be cut into chunks as well.
    const Effect blast = emitter("bursts = [{ count = 50000 }]\nspeed = [0, 900]\nlife = [0, 0.1]");
    World plain;
    World reversed({.parallel_for = backwards});
    most_chunks = 0;
    for (World* world : {&plain, &reversed}) {
        world->play(blast);
        world->step();
    }
    EXPECT_GE(most_chunks, 6U);
    EXPECT_EQ(fingerprint(reversed), fingerprint(plain));
}

TEST(Replay, SavePlayOnRestoreAndReplay) {
    World world;
    BusyScene scene;
    Snapshot snapshot;
    int tick = 0;
    for (const int save_at : {10, 50, 60}) {
        for (; tick < save_at; ++tick) {
            scene.tick(world, tick);
        }
        ASSERT_TRUE(world.save(snapshot));
        const Hashes at_save = fingerprint(world);
        const auto play_on = [&](World& target) {
            BusyScene future = scene;
            for (int later = save_at; later < save_at + 30; ++later) {
                future.tick(target, later);
            }
            return fingerprint(target);
        };
        const Hashes first_time = play_on(world);
        World other({.simd = std::string(simd_names().back())});
        for (World* target : {&world, &other}) {
            ASSERT_TRUE(target->restore(snapshot));
            EXPECT_EQ(fingerprint(*target), at_save);
            EXPECT_EQ(play_on(*target), first_time);
        }
        world.restore(snapshot);
    }
}

TEST(Replay, AHandleFromADiscardedFutureNamesNothing) {
    const Effect effect = emitter("rate = 10");
    World world;
    const Instance old = world.play(effect);
    Snapshot snapshot;
    EXPECT_FALSE(world.restore(snapshot));
    world.save(snapshot);
    const Instance discarded = world.play(effect);
    world.kill(old);
    world.restore(snapshot);
    const Instance replayed = world.play(effect);
    EXPECT_TRUE(world.alive(old) && world.alive(replayed));
    EXPECT_FALSE(world.alive(discarded));
    EXPECT_FALSE(World({.tick_rate = 30}).restore(snapshot));
}

TEST(Replay, InstancesDifferYetNoneDisturbsAnother) {
    const Effect effect = emitter("rate = 50\nspeed = [0, 50]\njitter = 3");
    const auto trial = [&](bool with_noise) {
        World world;
        const Instance noise = with_noise ? world.play(effect, {.time_scale = 3}) : Instance{};
        run(world, 5);
        const Instance first = world.play(effect);
        const Instance second = world.play(effect);
        run(world, 20);
        world.kill(noise);
        run(world, 20);
        return std::pair(positions_of(world, first), positions_of(world, second));
    };
    EXPECT_NE(trial(false).first, trial(false).second);
    EXPECT_EQ(trial(true), trial(false));
}

TEST(Replay, AddingASettingOrAnEmitterChangesNoOtherNumbers) {
    const std::string sparks = "[[emitter]]\nname = \"sparks\"\nrate = 50\nspeed = [0, 50]\nlife = [0.5, 1]\n";
    const auto trial = [](const std::string& text) {
        World world;
        const Instance instance = world.play(effect_from(text));
        run(world, 90);
        return positions_of(world, instance, "sparks");
    };
    EXPECT_EQ(trial("[[emitter]]\nrate = 99\nspeed = [1, 2]\n" + sparks + "alpha = [0, 1]\nspin = [0, 9]"),
              trial(sparks));
}

// Runs share blocks, move about their pool and get squeezed. None of that may show.
TEST(Replay, AnInstanceInACrowdMatchesItselfAlone) {
    const Effect effect =
        emitter("rate = \"$rate\"\ndelay = [0, 0.3]\nlife = [0.1, 0.8]\nspeed = [0, 50]\ndrift = { x = \"$wind\" }",
                "[params]\nrate = 30\nwind = 0");
    const auto trial = [&](int first, int end) {
        World world;
        std::map<int, Instance> handles;
        for (int tick = 0; tick < 200; ++tick) {
            for (int i = first; i < end; ++i) {
                if (tick == i / 2) {
                    handles[i] = world.play(effect, {.position = {static_cast<float>(i), 0},
                                                     .params = {{"wind", i % 5 == 0 ? 9.0 : 0.0}},
                                                     .seed = i});
                } else if (tick == 100 + i % 50) {
                    world.set_param(handles[i], "rate", 10.0 * (i % 70 + 1));
                } else if (tick == 30 + i && i % 3 == 1) {
                    world.kill(handles[i]);
                }
            }
            world.step();
        }
        EXPECT_EQ(world.particles().size(), world.stats().particles);
        return std::pair(std::move(world), handles);
    };
    auto [crowd, handles] = trial(0, 150);
    for (int i = 0; i < 150; i += 3) {
        auto [alone, own] = trial(i, i + 1);
        EXPECT_EQ(positions_of(crowd, handles[i]), positions_of(alone, own[i])) << i;
    }
}

TEST(Replay, NeighboursThatDifferInAnyOneWayAreKeptApart) {
    const std::string keys =
        "rate = 200\nlife = 0.1\nspeed = 90\ngravity = { y = \"$g\" }\noffset = { x = \"$x\" }\ndraw = \"square\"\n";
    const std::vector<PlayOptions> variations = {
        {.position = {9, 9}},     {.rotation = 90},        {.scale = 2}, {.flip_x = true},
        {.flip_y = true},         {.tint = {9, 9, 9}},     {.layer = 1}, {.time_scale = 0.7F},
        {.params = {{"g", 0.0}}}, {.params = {{"x", 7.0}}}};
    const auto marks = [](const Effect& effect, const std::vector<PlayOptions>& instances) {
        World world;
        for (PlayOptions options : instances) {
            options.seed = 5;
            world.play(effect, options);
        }
        run(world, 19);
        DrawList list;
        world.draw({.width = 100, .height = 100, .snap = false}, list);
        std::multiset<std::tuple<int, float, float, std::uint32_t, std::uint32_t, int>> all;
        for (const Batch& batch : list.batches()) {
            for (std::size_t i = 0; i < batch.size(); ++i) {
                all.emplace(batch.layer, batch.x[i], batch.y[i], batch.extent[i], batch.detail[i], batch.color[i].r);
            }
        }
        return all;
    };
    for (const std::string kind : {"", "space = \"local\"", "wrap = { width = 30 }"}) {
        const Effect effect = emitter(keys + kind, "[params]\ng = 5000\nx = 0");
        for (std::size_t i = 0; i < variations.size(); ++i) {
            auto apart = marks(effect, {PlayOptions{}});
            apart.merge(marks(effect, {variations[i]}));
            EXPECT_TRUE(marks(effect, {{}, variations[i]}) == apart) << kind << " " << i;
        }
    }
}

TEST(Replay, TheHashDoesNotRememberTheColumnsOfParticlesThatHaveGone) {
    const auto hash_after = [](const ParticleDef& particle, bool seeks) {
        World world;
        const Instance instance = world.play(emitter("name = 'a'\nrate = 10"));
        world.emit_particle(instance, "a", particle);
        world.step();
        if (seeks) {
            world.seek(instance, 2);
        }
        return world.hash();
    };
    const ParticleDef odd = {.size = 3.0F, .tint = red};
    EXPECT_EQ(hash_after(odd, true), hash_after({}, true));
    EXPECT_NE(hash_after(odd, false), hash_after({}, false));
}

} // namespace
} // namespace motes::test
