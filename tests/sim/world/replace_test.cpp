// Hot reload: an edit changes running instances in place.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr const char* splat = "name = 'drop'\nbursts = [{ count = 30 }]\nlife = 3\nspeed = 60\ngravity = { y = 500 }\n"
                              "collision = { type = 'die', floor = 20 }\nevents = { hit = true }\n"
                              "spawn = [{ on = 'hit', emitter = 'stain' }]\n[[emitter]]\nname = 'stain'\nlife = 1e6\n";

TEST(Replace, SavingAFileAsItIsChangesNothing) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect old_effect = load_builtin_effect(builtin.name).value();
        std::array<World, 2> worlds;
        for (World& world : worlds) {
            const Instance instance = world.play(old_effect, {.velocity = {120, 0}});
            for (int tick = 1; tick <= 20; ++tick) {
                if (tick == 10 && &world == &worlds[1]) {
                    world.replace(old_effect, load_builtin_effect(builtin.name).value());
                }
                world.move(instance, {2 * static_cast<float>(tick), 0});
                run(world, 1);
            }
        }
        EXPECT_EQ(hash_of_marks(worlds[1]), hash_of_marks(worlds[0])) << builtin.name;
    }
}

TEST(Replace, StainsTakeTheNewLookAndNothingFiresAgain) {
    const Effect old_effect = emitter(splat);
    World world;
    const Instance instance = world.play(old_effect);
    run(world, 120);
    const std::vector<Particle> before = world.particles();
    world.replace(old_effect, emitter(std::string(splat) + "color = '#f00'\n[[emitter]]\nbursts = [{ count = 9 }]"));
    EXPECT_EQ(world.time(instance), 2);
    EXPECT_TRUE(events_of(world, 200).empty());
    const std::vector<Particle> now = world.particles();
    ASSERT_TRUE(before.size() == 30 && now.size() == 30);
    for (std::size_t i = 0; i < now.size(); ++i) {
        EXPECT_TRUE(now[i].position == before[i].position && now[i].id == before[i].id && now[i].g == 0);
    }
}

TEST(Replace, ParticlesGoOnUnderTheNewForcesPausedStoppedOrNot) {
    const Effect old_effect = single("speed = 60\ndirection = 0");
    World world;
    const std::array instances = {world.play(old_effect), world.play(old_effect), world.play(old_effect)};
    run(world, 60);
    world.set_paused(instances[1], true);
    world.stop(instances[2]);
    world.replace(old_effect, single("gravity = { y = 100 }\ncollision = { floor = 500 }"));
    run(world, 60);
    const std::vector<Particle> particles = world.particles();
    ASSERT_EQ(particles.size(), 3U);
    EXPECT_TRUE(is_near(particles[0].position, {120, 50}, 0.01));
    EXPECT_TRUE(is_near(particles[1].position, {60, 0}, 0.01));
    EXPECT_TRUE(is_near(particles[2].position, {120, 50}, 0.01));
}

TEST(Replace, ANewRateGoesOnFromTheMomentAndAMovedBurstStaysFired) {
    const Effect old_effect =
        emitter("rate = 10\nlife = 9\nbursts = [{ time = 0.5, count = 100 }, { time = 5, count = 1000 }]");
    World world;
    const Instance instance = world.play(old_effect);
    run(world, 60);
    world.replace(old_effect,
                  emitter("rate = 30\nlife = 9\nbursts = [{ time = 1.5, count = 100 }, { time = 1.7, count = 1000 }]"));
    run(world, 60);
    EXPECT_EQ(world.count(instance), 10U + 30 + 100 + 1000);
}

TEST(Replace, NoEditOfItsTimingMakesAOneShotFireAgainOrLoseABurst) {
    const std::vector<std::tuple<std::string, std::string, std::size_t>> edits = {
        {"rate = 100\nduration = 0.2", "rate = 100\nduration = 0.2\ndelay = 1", 20},
        {"rate = 10\nduration = 1", "rate = 10\nduration = 1\ndelay = 1", 10},
        {"bursts = [{ count = 20 }]", "bursts = [{ count = 20, time = 1 }, { count = 1, time = 2 }]", 21},
        {"bursts = [{ count = 20 }, { count = 5 }]", "bursts = [{ count = 5 }]\ndelay = 1", 25},
        {"bursts = [{ count = 20, every = 0.1, times = 3 }]", "bursts = [{ count = 20, every = 1, times = 3 }]", 60},
        {"bursts = [{ count = 20 }, { count = 5, time = 1 }]", "bursts = [{ count = 5, time = 1 }, { count = 20 }]",
         25},
        {"bursts = [{ count = 20 }, { count = 5, time = 1 }]", "bursts = [{ count = 20 }, { count = 5, time = 0.1 }]",
         25},
        {"bursts = [{ count = 7 }]\ndelay = 1", "bursts = [{ count = 7 }]", 7},
        {"rate = 60\nduration = 1", "rate = 20\nduration = 1", 40}};
    for (const auto& [before, edited, births] : edits) {
        const auto version = [](const std::string& keys) {
            return emitter("life = 9\nsize = '$n'\n" + keys, "params = { n = 1 }");
        };
        const Effect old_effect = version(before);
        World world;
        const Instance instance = world.play(old_effect);
        run(world, 30);
        world.replace(old_effect, version(edited));
        world.set_param(instance, "n", 2.0);
        run(world, 240);
        std::set<std::uint32_t> ids;
        for (const Particle& particle : world.particles()) {
            ids.insert(particle.id);
        }
        EXPECT_TRUE(world.count(instance) == births && ids.size() == births)
            << edited << ": " << world.count(instance) << ", " << ids.size();
    }
}

TEST(Replace, WhatASeekCouldNotBringBackStaysWhereItIsInAnotherSpace) {
    const Effect old_effect = emitter(splat);
    World world;
    world.play(old_effect, {.position = {70, 30}, .rotation = 40, .scale = 2});
    run(world, 120);
    const std::vector<Particle> before = world.particles();
    world.replace(old_effect, emitter(std::string(splat) + "space = 'local'"));
    run(world, 5);
    const std::vector<Particle> now = world.particles();
    ASSERT_EQ(now.size(), 30U);
    for (std::size_t i = 0; i < now.size(); ++i) {
        EXPECT_TRUE(is_near(now[i].position, point(before[i].position), 1e-3));
    }
}

TEST(Replace, EmittersAreMatchedByNameOrElseBySettings) {
    const std::string trail = "[[emitter]]\ndistance_rate = 1\nlife = 9\n";
    const Effect old_effect =
        effect_from(trail + trail + "name = 'a'\nsize = 2\n" + trail + "name = 'gone'\nsize = 3\n");
    World world;
    const Instance instance = world.play(old_effect);
    run(world, 1);
    world.move(instance, {50, 0});
    run(world, 1);
    world.emit_particle(instance, "a");
    world.emit_particle(instance, "gone");
    world.replace(old_effect, effect_from("[[emitter]]\nrate = 1\n" + trail + "name = 'a'\nsize = 5\n" + trail));
    run(world, 1);
    EXPECT_EQ(world.count(instance, "a"), 51U);
    EXPECT_EQ(world.count(instance, "2"), 50U);
    EXPECT_EQ(world.stats().particles, 102U);
}

TEST(Replace, AnEmitterThatIsNewOrHasAnotherSpaceIsSought) {
    const std::string stream = "rate = 50\nspeed = 30\nprewarm = 0.25\n";
    const Effect old_effect = emitter("name = 'a'\n" + stream);
    const Effect new_effect =
        emitter("name = 'a'\nspace = 'local'\n" + stream + "[[emitter]]\nname = 'b'\nsize = 2\n" + stream);
    World edited = with(old_effect);
    World played = with(new_effect);
    run(edited, 99);
    run(played, 99);
    edited.replace(old_effect, new_effect);
    run(edited, 1);
    run(played, 1);
    EXPECT_EQ(hash_of_marks(edited), hash_of_marks(played));
}

TEST(Replace, OnlyThoseThatWerePlayedEndlessOutlastAnEdit) {
    const std::array versions = {single("life = 1"), single("life = 1\nrate = 1"), single("life = 1\nrate = 0")};
    World world;
    const Instance shot = world.play(versions[0]);
    run(world, 1);
    world.replace(versions[0], versions[1]);
    const Instance torch = world.play(versions[1]);
    run(world, 1);
    world.replace(versions[1], versions[2]);
    run(world, 300);
    EXPECT_TRUE(!world.alive(shot) && world.alive(torch));
    world.stop(torch);
    run(world, 1);
    EXPECT_FALSE(world.alive(torch));
}

TEST(Replace, ARollbackKeepsTheEdits) {
    const Effect first = single("color = '#fff'");
    World world;
    const Instance instance = world.play(first);
    run(world, 5);
    Snapshot early;
    world.save(early);
    {
        const Effect second = single("color = '#0f0'");
        world.replace(first, second);
        world.replace(second, single("color = '#f00'"));
    }
    world.play(first); // The game may still want the old one.
    Snapshot late;
    world.save(late);
    for (const Snapshot* const snapshot : {&early, &late, &early}) {
        ASSERT_TRUE(world.restore(*snapshot));
        run(world, 1);
        const std::vector<Particle> particles = world.particles();
        EXPECT_TRUE(particles.at(0).instance == instance && particles[0].g == 0 && world.time(instance) == 0.1);
        EXPECT_TRUE(snapshot == &early ? particles.size() == 1 : particles.at(1).g == 1);
    }
}

TEST(Replace, AFinishedStreamKeepsItsStartAndItsIdsThroughAnyEdits) {
    struct Case {
        std::vector<std::string> versions; // Each plays for half a second.
        std::size_t births;
    };
    const std::vector<Case> cases = {
        {{"rate = 100\nduration = 0.4", "rate = 50\nduration = 0.4\ndelay = 0.3"}, 40},
        {{"rate = 100\nduration = 0.4", "rate = 100\nduration = 0.4\ndelay = 0.9",
          "rate = 50\nduration = 0.4\ndelay = 0.9"},
         40},
        // It began at 0.2 s, so it has 0.7 s still to go.
        {{"rate = 100\nduration = 0.2\ndelay = 0.2", "rate = 10\nduration = 1\ndelay = 5"}, 20 + 7},
        {{"rate = 100\nduration = 0.2\ndelay = 0.2", "rate = 10\nduration = 1"}, 20 + 7},
        {{"delay = 1", "rate = 10\nduration = 1\ndelay = 2"}, 10}};
    for (const auto& [versions, births] : cases) {
        Effect effect = emitter("life = 9\n" + versions[0]);
        World world;
        world.play(effect, {.keep_alive = true});
        for (std::size_t next = 1; next < versions.size(); ++next) {
            run(world, 30);
            const Effect edited = emitter("life = 9\n" + versions[next]);
            world.replace(std::exchange(effect, edited), edited);
        }
        run(world, 240);
        std::set<std::uint32_t> ids;
        for (const Particle& particle : world.particles()) {
            ids.insert(particle.id);
        }
        EXPECT_EQ(world.stats().births, births) << versions.back();
        EXPECT_EQ(ids.size(), births) << versions.back();
    }
}

TEST(Replace, AParameterThatIsMissingForAWhileComesBackAsTheGameSetIt) {
    const auto version = [](const std::string& params) { return emitter("rate = 1", "params = { " + params + " }"); };
    const std::string all = "n = 1, at = { x = 0, y = 0 }, tone = '#fff'";
    const std::array versions = {version(all + ", other = 1"), version("other = 2"), version("n = '#00f'"),
                                 version("other = 3, " + all)};
    World world;
    const Instance killed = world.play(versions[0], {.params = {{"n", 5.0}}});
    const Instance instance = world.play(versions[0], {.params = {{"n", 7.0}, {"at", Vec2{3, 4}}, {"tone", red}}});
    std::array<Snapshot, 3> snapshots;
    for (std::size_t i = 0; i < snapshots.size(); ++i) {
        run(world, 2);
        world.save(snapshots[i]);
        world.replace(versions[i], versions[i + 1]);
        world.kill(killed);
    }
    for (std::size_t i = 0; i <= snapshots.size(); ++i) {
        ASSERT_TRUE(i == 0 || world.restore(snapshots[i - 1]));
        run(world, 1);
        EXPECT_EQ(world.param(instance, "n"), ParamValue(7.0)) << i;
        EXPECT_EQ(world.param(instance, "at"), ParamValue(Vec2{3, 4})) << i;
        EXPECT_EQ(world.param(instance, "tone"), ParamValue(red)) << i;
        EXPECT_EQ(world.param(instance, "other"), ParamValue(3.0)) << i;
    }
}

TEST(Replace, ATargetStaysInItsPlaceInTheWorldWhateverTheVersionsBetween) {
    const std::string params = "params = { goal = { x = 10, y = 20 }, idle = { x = 30, y = 40 }, n = 0 }";
    const auto aimed_at = [&](const std::string& target) {
        return single("life = 1\nevents = { arrival = true }\nhoming = { position = " + target + " }", params);
    };
    const std::array earlier = {aimed_at("'$goal'"), aimed_at("{ x = 1, y = 2 }"), single("life = 1", params)};
    // From the first origin. `goal.x` and `n` are set from the second, which is at (1000, 100).
    const std::vector<std::pair<std::string, Complex>> targets = {{"'$goal'", {1005, 20}},
                                                                  {"'$idle'", {30, 40}},
                                                                  {"{ x = 50, y = 60 }", {50, 60}},
                                                                  {"{ x = '$n', y = '$n' }", {1007, 107}}};
    for (const auto& [target, place] : targets) {
        for (const Effect& first : earlier) {
            for (const Effect& second : {earlier[0], earlier[1], earlier[2], single("life = 1")}) {
                World world;
                const Instance instance = world.play(first);
                run(world, 1);
                world.shift_origin({1000, 100});
                world.set_param(instance, "goal.x", 5.0);
                world.set_param(instance, "n", 7.0);
                world.shift_origin({200, 20});
                world.replace(first, second);
                world.shift_origin({30, 3});
                Snapshot snapshot;
                world.save(snapshot);
                const Effect last = aimed_at(target);
                world.replace(second, last);
                for (int pass = 0; pass < 2; ++pass) {
                    const std::vector<Event> events = events_of(world, 61);
                    ASSERT_EQ(events.size(), 1U);
                    EXPECT_TRUE(is_near(events[0].position, place - Complex(1230, 123), 0.01)) << target;
                    world.restore(snapshot);
                }
            }
        }
    }
}

} // namespace
} // namespace motes::test
