// The life cycle of instances, and the calls that change them.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

Effect one_shot() {
    return emitter("bursts = [{ count = 20 }]\nlife = [0.2, 0.5]\nspeed = [10, 50]");
}

void expect_near(Vec2 actual, Vec2 expected) {
    EXPECT_NEAR(actual.x, expected.x, 1e-3);
    EXPECT_NEAR(actual.y, expected.y, 1e-3);
}

TEST(Instances, PlayingAOneShotAgainOverlapsTheFirst) {
    const Effect effect = one_shot();
    World world;
    world.play(effect);
    run(world, 5);
    for (int i = 0; i < 1000; ++i) {
        world.play(effect);
    }
    world.step();
    std::map<std::uint64_t, int> counts;
    for (const Particle& particle : world.particles()) {
        counts[particle.instance.id] += 1;
    }
    EXPECT_EQ(counts.size(), 1001U);
    EXPECT_EQ(world.stats().particles, 20020U);
    DrawList list;
    world.draw({.width = 100, .height = 100}, list);
    ASSERT_EQ(list.batches().size(), 1U);
    EXPECT_EQ(list.batches()[0].size(), 20020U);
}

// Their pool wraps round and fills gaps, and finished ones linger in it. Each must still be as it would be alone.
TEST(Instances, AStreamOfShortOnesLeavesEachAsItWouldBeAlone) {
    const Effect puff =
        emitter("bursts = [{ count = [1, 40] }]\nrate = 200\nduration = 0.1\nlife = [0.05, 0.2]\nspeed = 90");
    World world;
    std::map<std::uint64_t, std::pair<std::uint64_t, int>> seed_and_start;
    for (int tick = 0; tick < 150; ++tick) {
        for (int i = 0; i < 8; ++i) {
            const std::uint64_t seed = seed_and_start.size();
            seed_and_start[world.play(puff, {.seed = seed}).id] = {seed, tick};
        }
        world.step();
        std::map<std::uint64_t, std::vector<Vec2>> places;
        for (const Particle& particle : tick % 10 == 9 ? world.particles() : std::vector<Particle>()) {
            places[particle.instance.id].push_back(particle.position);
        }
        for (const auto& [id, found] : places) {
            const auto [seed, start] = seed_and_start.at(id);
            std::vector<Vec2> expected;
            for (const Particle& particle : after(puff, tick + 1 - start, {.seed = seed})) {
                expected.push_back(particle.position);
            }
            ASSERT_TRUE(found == expected) << "tick " << tick << ", seed " << seed;
        }
    }
    EXPECT_GT(world.stats().instances, 100U);
    EXPECT_LT(world.stats().instances, 8U * 20);
}

TEST(Instances, FinishedIsReportedOnceAfterTheLastParticleHoweverItEnds) {
    const Effect endless = effect_from("[[emitter]]\nrate = 30\nlife = 0.2\n[[emitter]]\nrate = 30\nlife = 0.5");
    World world;
    const std::array handles = {world.play(one_shot()), world.play(endless), world.play(endless), world.play(endless),
                                world.play(emitter("rate = 0"))};
    world.kill(handles[3]);
    std::map<std::uint64_t, int> reports;
    for (int frame = 0; frame < 400; ++frame) {
        if (frame >= 50) {
            world.stop(handles[1]);
            world.kill(handles[2]);
        }
        world.advance(frame % 7 == 0 ? 0 : 0.005);
        for (const Instance instance : world.finished()) {
            reports[instance.id] += 1;
        }
        std::set<std::uint64_t> owners;
        for (const Particle& particle : world.particles()) {
            owners.insert(particle.instance.id);
        }
        for (const Instance handle : handles) {
            ASSERT_EQ(world.alive(handle), !reports.contains(handle.id));
            ASSERT_TRUE(world.stats().ticks == 0 || world.alive(handle) == owners.contains(handle.id));
        }
    }
    for (const Instance handle : handles) {
        EXPECT_EQ(reports[handle.id], 1);
    }
    EXPECT_EQ(world.stats().instances + world.stats().particles, 0U);
}

TEST(Instances, AnInstanceWaitsOnlyForBirthsThatAreStillToCome) {
    const auto ticks_to_finish = [](const std::string& keys) {
        World world;
        const Instance instance = world.play(emitter(keys + "\nlife = 0.1"));
        while (world.alive(instance) && world.stats().ticks < 999) {
            world.step();
        }
        return world.stats().ticks;
    };
    EXPECT_EQ(ticks_to_finish("rate = 2\nduration = 1"), 36U);
    EXPECT_EQ(ticks_to_finish("delay = 2\nbursts = [{ time = 1, count = 1 }]"), 186U);
    EXPECT_EQ(ticks_to_finish("duration = 4\nrate = { curve = [4, 0, 0, 0, 0] }"), 24U);
    EXPECT_EQ(ticks_to_finish("duration = 5\nbursts = [{ count = 1 }]"), 6U);
    EXPECT_EQ(ticks_to_finish("duration = 5\nloop = true\nbursts = [{ count = 1 }]"), 999U);
}

TEST(Instances, AStaleHandleDoesNothingEvenAfterItsSlotIsReused) {
    const Effect effect = emitter("rate = \"$rate\"", "[params]\nrate = 60");
    World world;
    const Instance stale = world.play(effect);
    world.kill(stale);
    const Instance fresh = world.play(effect);
    run(world, 3);
    const std::uint64_t hash = world.hash();
    for (const Instance bad : {stale, Instance{}, Instance{~0ULL}}) {
        world.teleport(bad, {9, 9});
        world.set_paused(bad, true);
        world.stop(bad);
        world.kill(bad);
        EXPECT_FALSE(world.set_param(bad, "rate", 1.0) || world.emit_particle(bad, "0") || world.alive(bad));
    }
    EXPECT_EQ(world.hash(), hash);
    EXPECT_TRUE(world.alive(fresh));
}

TEST(Instances, BadCallsAreLoggedAndChangeNothing) {
    std::vector<Problem> log;
    World world({.max_instances = 1, .log = [&](const Diagnostic& diagnostic) { log.push_back(diagnostic.problem); }});
    const Effect effect = emitter("rate = \"$rate\"", "[params]\nrate = 60");
    EXPECT_FALSE(world.play(effect, {.position = {NAN, 0}}));
    const Instance instance = world.play(effect);
    const std::uint64_t hash = world.hash();
    world.move(instance, {0, INFINITY});
    world.set_scale(instance, -1);
    world.set_param(instance, "rte", 1.0);
    world.set_param(instance, "rate", Vec2{});
    world.set_param(instance, "rate", double{NAN});
    world.emit_particle(instance, "nobody");
    EXPECT_FALSE(world.play(effect));
    EXPECT_FALSE(world.play(Effect()));
    EXPECT_EQ(world.hash(), hash);
    using enum Problem;
    EXPECT_EQ(log, std::vector({not_finite, not_finite, out_of_range, unknown_name, wrong_type, out_of_range,
                                unknown_name, budget_full, bad_call}));
}

TEST(Instances, ForcesKeepToWorldAxesInEitherSpace) {
    const std::string keys =
        "offset = { x = 10 }\nspeed = 20\ndirection = 0\nrotation = 10\nspin = 5\ndraw = \"square\"\n"
        "gravity = { y = 8 }\ndrift = { x = 3 }\nwobble = { amplitude = { y = 1 }, frequency = 0.25 }\n";
    for (const std::string space : {"space = \"world\"", "space = \"local\""}) {
        const Effect effect = single(keys + space);
        const Particle turned = after(effect, 60, {.position = {100, 0}, .rotation = 90, .scale = 2}).at(0);
        expect_near(turned.position, {100 + 2 * 3, 2 * (30 + 4 + 1)});
        expect_near(turned.velocity, {2 * 3, 2 * (20 + 8)});
        EXPECT_NEAR(turned.rotation, 105, 1e-3);
        EXPECT_EQ(turned.width, 2);
        const Particle flipped = after(effect, 60, {.flip_x = true}).at(0);
        expect_near(flipped.position, {-30 + 3, 4 + 1});
        EXPECT_NEAR(flipped.rotation, -15, 1e-3);
        expect_near(after(effect, 60, {.rotation = 90, .flip_y = true}).at(0).position, {3, 30 + 4 + 1});
    }
}

TEST(Instances, OnlyLocalParticlesFollowTheInstance) {
    World world;
    const std::string keys = "bursts = [{ count = 1 }]\noffset = { x = 10 }\nspin = 60\n";
    const Instance instance =
        world.play(effect_from("[[emitter]]\n" + keys + "[[emitter]]\nspace = \"local\"\n" + keys));
    world.step();
    world.move(instance, {5, 5});
    world.set_rotation(instance, 90);
    world.set_flip(instance, true, false);
    world.set_scale(instance, 3);
    const std::vector<Particle> particles = world.particles();
    expect_near(particles.at(0).position, {10, 0});
    EXPECT_NEAR(particles.at(0).rotation, 1, 1e-4);
    expect_near(particles.at(1).position, {5, -25});
    EXPECT_NEAR(particles.at(1).rotation, 89, 1e-4);
}

TEST(Instances, ParametersReadThroughLifeReachLivingParticlesAndStayInRange) {
    const Effect effect = single("drift = \"$wind\"\nspin = \"$spin\"\nalpha = \"$fade\"\ncolor = \"$hue\"",
                                 "[params]\nwind = { x = 60 }\nspin = 60\nfade = 1\nhue = \"#f00\"");
    World world;
    const Instance changed = world.play(effect);
    world.play(effect);
    run(world, 10);
    world.set_param(changed, "wind", Vec2{0, 60});
    world.set_param(changed, "spin", -60.0);
    world.set_param(changed, "fade", -3.0);
    world.set_param(changed, "hue", Color{0, 0, 255});
    run(world, 4);
    const std::vector<Particle> particles = world.particles();
    expect_near(particles.at(0).position, {10, 4});
    EXPECT_NEAR(particles.at(0).rotation, 6, 1e-3);
    EXPECT_TRUE(particles.at(0).a == 0 && particles.at(0).b == 1 && particles.at(0).r == 0);
    expect_near(particles.at(1).position, {14, 0});
    EXPECT_TRUE(particles.at(1).a == 1 && particles.at(1).r == 1);
}

TEST(Instances, ReplacingAnEffectKeepsHandlesAndSetParameters) {
    const std::string keys = "rate = 60\noffset = { x = \"$a\", y = \"$b\" }";
    const Effect before = emitter(keys, "[params]\na = 1\nb = 2");
    const Effect edited = emitter(keys, "[params]\nnew = 0\nb = 20\na = 10");
    World world;
    const Instance instance = world.play(before, {.params = {{"a", 5.0}}});
    const Instance stopped = world.play(before);
    run(world, 10);
    world.stop(stopped);
    world.replace(before, edited);
    world.step();
    EXPECT_TRUE(world.count(instance) == 11 && world.count(stopped) == 10 && world.stats().particles == 21);
    expect_near(world.particles().at(9).position, {5, 2});
    expect_near(world.particles().at(10).position, {5, 20});
}

TEST(Instances, TheGameCanReadWhatItHasSet) {
    const Effect effect = single("", "params = { n = 2, at = { x = 1, y = 2 }, hue = '#102030' }");
    World world({.axes = {.pixels_per_unit = 4, .y_up = true}, .log = {}});
    const Instance instance = world.play(effect, {.rotation = 30, .scale = 3});
    world.move(instance, {5, 6});
    world.set_param(instance, "at.y", 9.0);
    EXPECT_TRUE(world.position(instance) == (Vec2{5, 6}) && world.rotation(instance) == 30 &&
                world.scale(instance) == 3);
    EXPECT_EQ(world.param(instance, "n"), ParamValue(2.0));
    EXPECT_EQ(world.param(instance, "at"), ParamValue(Vec2{1, 9}));
    EXPECT_EQ(world.param(instance, "hue"), ParamValue(Color{16, 32, 48}));
    EXPECT_FALSE(world.param(instance, "m"));
    world.kill(instance);
    EXPECT_TRUE(world.position(instance) == Vec2{} && world.scale(instance) == 0 && !world.param(instance, "n"));
}

TEST(Instances, AnIdStandsForANameInEveryEffectThatHasIt) {
    const Effect first = single("name = 'a'", "params = { at = { x = 0, y = 0 } }");
    const Effect second = emitter("name = 'b'\nbursts = [{ count = 1 }]\n[[emitter]]\nname = 'a'",
                                  "params = { n = 1, at = { x = 0, y = 0 } }");
    EXPECT_FALSE(first.param_id("n") || first.emitter_id("b") || Effect().param_id("at"));
    Diagnostics heard;
    World world({.log = [&](const Diagnostic& it) { heard.push_back(it); }});
    const Instance instance = world.play(first);
    world.replace(first, second);
    EXPECT_TRUE(world.set_param(instance, first.param_id("at.x"), 7.0));
    EXPECT_EQ(world.param(instance, first.param_id("at")), ParamValue(Vec2{7, 0}));
    EXPECT_TRUE(world.emit_particle(instance, first.emitter_id("a")) && world.emit_particle(instance, "a"));
    world.step();
    EXPECT_TRUE(world.count(instance, first.emitter_id("a")) == 2 && world.count(instance, {}) == 3 && heard.empty());
    EXPECT_FALSE(world.set_param(world.play(first), second.param_id("n"), 1.0) ||
                 world.emit_particle(instance, EmitterId()));
    EXPECT_TRUE(heard.size() == 2 && heard[0].problem == Problem::unknown_name);
}

TEST(Instances, ALoadThatFailsCanFallBackOnAnotherEffect) {
    const Effect fallback = single("");
    const Result<Effect> loaded = load_builtin_effect("fire");
    EXPECT_EQ(loaded.value_or(fallback), loaded.value());
    EXPECT_EQ(load_effect_text("sped = 1").value_or(fallback), fallback);
}

TEST(ByHand, AParticleTakesWhatItIsGivenAndTheRestFromItsEmitter) {
    for (const std::string space : {"world", "local"}) {
        World world;
        const Effect effect = emitter("name = \"drops\"\ngravity = { y = 8 }\nlife = 5\ndraw = \"circle\"\nsize = "
                                      "3\ncolor = \"#ff8\"\nspace = \"" +
                                      space + "\"");
        const Instance instance =
            world.play(effect, {.position = {7, 7}, .rotation = 40, .flip_x = true, .keep_alive = true});
        run(world, 5);
        ASSERT_TRUE(world.emit_particle(instance, "drops"));
        run(world, 1);
        ASSERT_TRUE(world.emit_particle(instance, "drops",
                                        {.position = Vec2{1, 2},
                                         .velocity = Vec2{10, 0},
                                         .life = 2,
                                         .size = 7,
                                         .rotation = 33,
                                         .tint = {255, 0, 255, 51}}));
        run(world, 60);
        const std::vector<Particle> particles = world.particles();
        ASSERT_EQ(particles.size(), 2U);
        EXPECT_TRUE(particles[0].width == 3 && particles[0].life == 5 && particles[0].g == 1 && particles[0].a == 1);
        const Particle& own = particles[1];
        expect_near(own.position, {11, 6});
        EXPECT_TRUE(own.width == 7 && own.life == 2 && own.age == 1 && own.r == 1 && own.g == 0);
        EXPECT_NEAR(own.rotation, 33, 1e-4);
        EXPECT_FLOAT_EQ(own.a, 0.2F);
        EXPECT_EQ(own.id, 0x80000001);

        world.stop(instance);
        EXPECT_FALSE(world.emit_particle(instance, "drops"));
        run(world, 240);
        EXPECT_FALSE(world.alive(instance));
    }
}

TEST(ByHand, AnOwnSizeIsThePeakOfTheEmittersCurve) {
    World world;
    const Instance instance = world.play(emitter("draw = \"circle\"\nsize = { curve = [0, 4, 1], scale = [1, 2] }"));
    world.emit_particle(instance, "0", {.size = 10});
    run(world, 15);
    EXPECT_NEAR(world.particles().at(0).width, 5, 1e-4);
}

TEST(ByHand, ItWaitsWhileTheInstanceIsPausedAndLeavesScheduledIdsAlone) {
    World world;
    const Instance instance = world.play(emitter("rate = 60"));
    world.set_paused(instance, true);
    world.emit_particle(instance, "0");
    run(world, 3);
    EXPECT_TRUE(world.particles().empty());
    world.set_paused(instance, false);
    world.step();
    ASSERT_EQ(world.particles().size(), 2U);
    EXPECT_EQ(world.particles()[1].id, 0U);
}

TEST(CustomMotion, SeesEachLiveParticleOnceATickWithItsOwnData) {
    // Each particle adds up its own steps, so its x must equal its age.
    const Motion clock = per_particle([](MotionParticle p) {
        EXPECT_NEAR(p.data[0], p.age, 1e-4);
        EXPECT_LT(p.age, p.life);
        p.data[0] += p.dt;
        p.x = p.data[0];
        p.y = p.random;
    });
    const Effect effect =
        emitter("rate = 7001\nlife = [0.1, 0.7]\nmotion = \"clock\"", "", {.motions = {{"clock", clock}}});
    const std::vector<Particle> particles = after(effect, 60);
    EXPECT_GT(particles.size(), 2500U);
    for (const Particle& particle : particles) {
        ASSERT_NEAR(particle.position.x, particle.age, 1e-4);
    }
    EXPECT_NEAR(spread_of(particles, [](const Particle& p) { return p.position.y; }).mean, 0.5, 0.03);
}

TEST(CustomMotion, CanSteerKillOrSpoilAParticle) {
    const Motion steer = per_particle([](MotionParticle p) {
        p.vx = p.data[0];
        p.life = p.data[1] > 0 && p.age > 0.5F ? 0 : p.life;
    });
    World world;
    const Instance instance = world.play(emitter("life = 9\nmotion = \"steer\"", "", {.motions = {{"steer", steer}}}));
    for (const std::array<float, 4>& data : {std::array<float, 4>{5}, {5, 1}, {NAN}, {INFINITY}}) {
        world.emit_particle(instance, "0", {.data = data});
    }
    run(world, 15);
    EXPECT_EQ(world.stats().particles, 2U);
    run(world, 45);
    ASSERT_EQ(world.particles().size(), 1U);
    expect_near(world.particles()[0].position, {5, 0});
}

TEST(Instances, WhatDiesOnStopHasADeathLikeAnyOther) {
    World world;
    const Instance comet = world.play(effect_from(R"(
        [[emitter]]
        name = "head"
        bursts = [{ count = 3 }]
        life = 1e6
        dies_on_stop = true
        events = { death = true }
        spawn = [{ on = "death", emitter = "puff" }]
        [[emitter]]
        name = "puff"
        life = 0.5)"),
                                      {.time_scale = 0.7F});
    EXPECT_TRUE(events_of(world, 100).empty());
    world.stop(comet);
    EXPECT_EQ(world.particles().size(), 3U);
    EXPECT_EQ(events_of(world, 1).size(), 3U);
    EXPECT_TRUE(world.count(comet, "head") == 0 && world.count(comet, "puff") == 3);
    run(world, 45);
    EXPECT_FALSE(world.alive(comet));
}

TEST(Instances, CustomMotionIsHandedOnlyTheLiving) {
    const Resources resources = {.motions = {{"m", per_particle([](MotionParticle p) {
                                                  EXPECT_LT(p.age, p.life);
                                                  p.life += 0.001F;
                                              })}}};
    for (const std::string keys : {"chance = 0.1", "head_start = [0, 1]\nlife = 0.5"}) {
        const std::string burst = "bursts = [{ count = 100 }]\n" + keys;
        EXPECT_NEAR(after(emitter(burst + "\nmotion = 'm'", "", resources), 1).size(), after(emitter(burst), 1).size(),
                    2);
    }
}

TEST(Instances, AnOrbitKeepsItsCentreWhenAWrappedInstanceIsScaled) {
    World world;
    const Instance instance =
        world.play(single("offset = { x = 100 }\nshape = { type = 'ring', radius = 10 }\n"
                          "orbit = { angular_speed = 360 }\nwrap = { width = 1000, height = 1000 }"));
    world.step();
    world.set_scale(instance, 2);
    run(world, 25);
    EXPECT_NEAR(std::abs(point(world.particles().at(0).position) - 200.0), 20, 0.01);
}

TEST(Instances, AWorldSaysWhatItRefusesUnlessItIsSilenced) {
    const auto said_by = [](const WorldDef& def) {
        testing::internal::CaptureStderr();
        World(def).play({});
        return testing::internal::GetCapturedStderr();
    };
    EXPECT_EQ(said_by({}), "motes: play: the effect is empty\n");
    EXPECT_EQ(said_by({.log = {}}), "");
}

TEST(Instances, AFullBudgetAndTimeInMillisecondsAreEachWarnedOfOnce) {
    std::vector<Problem> heard;
    World world({.max_particles = 9, .log = [&](const Diagnostic& it) { heard.push_back(it.problem); }});
    world.advance(16);
    world.advance(0.016);
    world.play(emitter("rate = 1000"));
    for (int frame = 0; frame < 60; ++frame) {
        world.advance(16);
    }
    EXPECT_EQ(heard, (std::vector{Problem::budget_full, Problem::out_of_range}));
}

} // namespace
} // namespace motes::test
