// Seeking and prewarming. The reference is always the same instance, played tick by tick.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr double ten_hours = 36000;

World sought(const Effect& effect, double seconds, const PlayOptions& options = {}, WorldDef def = {}) {
    def.log = [](const Diagnostic& it) { ADD_FAILURE() << it.message; };
    World world(def);
    EXPECT_TRUE(world.seek(world.play(effect, options), seconds));
    return world;
}

// At each of those ticks, and a little after it.
void expect_seek_equals_play(const Effect& effect, const std::vector<int>& ticks, const PlayOptions& options = {},
                             const WorldDef& def = {}) {
    const View view = {.width = 64, .height = 64};
    World played(def);
    played.play(effect, options);
    for (const int tick : ticks) {
        run(played, tick - static_cast<int>(played.stats().ticks));
        World other = sought(effect, tick * double{options.time_scale} / def.tick_rate, options, def);
        for (const int more : {0, 3}) {
            run(played, more);
            run(other, more);
            ASSERT_EQ(other.stats().particles, played.stats().particles) << tick;
            ASSERT_EQ(other.hash(), played.hash()) << tick;
            ASSERT_TRUE(picture(other, view).pixels == picture(played, view).pixels) << tick;
        }
    }
}

TEST(Seek, EqualsPlayingForEveryBuiltin) {
    for (const BuiltinEffect& builtin : builtin_effects()) {
        SCOPED_TRACE(builtin.name);
        expect_seek_equals_play(load_builtin_effect(builtin.name).value(), {0, 7, 40, 611, 4000});
    }
}

TEST(Seek, EqualsPlayingForEveryKindOfSchedule) {
    for (const std::string keys :
         {"rate = 33.3\nirregularity = 1", "rate = 7\nduration = 0.1\nloop = true\npause = 0.033\ndelay = 0.41",
          "rate = { curve = [0, 90, 3] }\nduration = 0.37\nloop = true\nirregularity = 0.6\nprewarm = 0.777",
          "rate = [5, 50]\nduration = [0.01, 0.3]\nloop = true\npause = [0, 0.2]",
          "bursts = [{ count = 3, every = 0.07 }, { time = 0.14, count = 2, every = 0.035, times = 200 }]",
          "bursts = [{ count = [0, 4], every = [0.01, 0.2] }]\nrate = 3",
          "bursts = [{ count = { curve = [9, 0] }, every = 0.1 }, { count = 1 }]\nduration = 0.5\nloop = true",
          "bursts = [{ count = 1 }]\nrate = 450\nduration = 0.001\nloop = true",
          "rate = 20\nduration = 9\ndelay = 2"}) {
        SCOPED_TRACE(keys);
        const Effect effect = emitter(keys + "\nlife = [0.1, 0.4]\nspeed = [0, 60]\njitter = 2");
        expect_seek_equals_play(effect, {1, 30, 95, 660, 3001});
        expect_seek_equals_play(effect, {50, 777}, {.rotation = 9, .time_scale = 0.375F}, {.tick_rate = 144});
        expect_seek_equals_play(effect, {5, 99}, {.time_scale = 7.5F}, {.tick_rate = 25});
    }
}

TEST(Seek, EqualsPlayingWhereManyTicksPassBetweenBirths) {
    const std::string sparse = "rate = 0.7\nlife = [2, 9]\nspeed = [0, 9]\nprewarm = 3.01\n";
    for (const std::string keys :
         {"turbulence = { speed = 9, frequency = 3 }\njitter = 2", "gravity = { y = 9 }\ncollision = { floor = 9 }",
          "wrap = { width = 9, height = 9 }\nwobble = { amplitude = { x = 4 } }",
          "spawn = [{ on = 'death', emitter = '1' }]\n[[emitter]]\nlife = 3\nspeed = 4"}) {
        SCOPED_TRACE(keys);
        expect_seek_equals_play(emitter(sparse + keys), {0, 100, 777, 2000});
    }
    expect_seek_equals_play(
        emitter("bursts = [{ count = 3000, every = 7 }]\nlife = [0, 9]\nturbulence = { speed = 9 }"), {419, 423, 1111});
}

TEST(Seek, ReachesBackThroughChainsAndCirclesOfChildren) {
    const Effect effect = effect_from(R"(
        [[emitter]]
        rate = 4
        life = [0.2, 0.5]
        speed = 20
        spawn = [{ on = "death", emitter = "1", count = 2 }]
        [[emitter]]
        life = [0.3, 0.4]
        speed = 9
        spawn = [{ on = "death", emitter = "2", depth = 5 }]
        [[emitter]]
        life = 0.1
        spawn = [{ on = "death", emitter = "1", depth = 5 }, { on = "path", emitter = "3", rate = 40 }]
        [[emitter]]
        life = 1
        turbulence = { speed = 9 }
    )");
    expect_seek_equals_play(effect, {100, 500, 1234});
}

TEST(Seek, TenHoursEqualsPlayingThemAndCostsOneLifetime) {
    const Effect effect =
        emitter("rate = { curve = [1, 9, 2] }\nbursts = [{ count = 2, every = 0.9 }]\nduration = 3.3\n"
                "loop = true\npause = 0.21\nirregularity = 0.5\nlife = [1, 2]\nspeed = 9");
    const WorldDef slow_ticks = {.tick_rate = 2};
    expect_seek_equals_play(effect, {2 * 36000}, {}, slow_ticks);
    for (const double seconds : {10.0, ten_hours, 1e6}) {
        const World world = sought(emitter("rate = 1000\nlife = 2"), seconds);
        EXPECT_LT(world.stats().births, 2100U);
        EXPECT_EQ(world.particles().back().id, 1000 * seconds - 1);
    }
}

TEST(Seek, ABillionCyclesOrRoundsAreCountedWithoutBeingVisited) {
    for (const std::string keys : {"bursts = [{ count = 1 }]\nrate = 1000\nduration = 0.001\nloop = true",
                                   "bursts = [{ count = 2, every = 0.001 }]"}) {
        EXPECT_EQ(sought(emitter(keys + "\nlife = 0.1"), 1e6).particles().back().id, 2'000'000'000U - 1) << keys;
    }
}

TEST(Seek, GoesBackAsWellAsForwardAndLeavesOthersAlone) {
    const Effect effect = load_builtin_effect("fireworks").value();
    const auto trial = [&](bool wanders) {
        World world;
        const Instance instance = world.play(effect);
        world.play(effect);
        run(world, 100);
        if (wanders) {
            world.emit_particle(instance, effect.def().emitters[0].name);
            for (const double seconds : {ten_hours, 0.0, 0.5, 100 / 60.0}) {
                world.seek(instance, seconds);
                EXPECT_DOUBLE_EQ(world.time(instance), seconds);
            }
        }
        run(world, 20);
        EXPECT_DOUBLE_EQ(world.time(instance), 2);
        return world.hash();
    };
    EXPECT_EQ(trial(true), trial(false));
}

TEST(Seek, ActsAsIfThingsHadAlwaysBeenAsTheyAreNow) {
    const Effect effect = emitter("rate = \"$rate\"\nwind = 1\ngravity = { y = 99 }\ncollision = { type = \"stick\" }\n"
                                  "events = { hit = true }",
                                  "[params]\nrate = 5");
    World changed;
    const Instance instance = changed.play(effect);
    run(changed, 30);
    changed.move(instance, {7, 0});
    changed.set_param(instance, "rate", 40);
    World always;
    always.play(effect, {.position = {7, 0}, .params = {{"rate", 40}}});
    for (World* const world : {&changed, &always}) {
        world->set_wind({9, 0});
        world->add_collider({Plane{{0, 10}, {0, -1}}});
    }
    changed.seek(instance, 5);
    EXPECT_TRUE(changed.events().empty());
    run(always, 300);
    const auto positions = [](const World& world) {
        std::vector<Vec2> all;
        for (const Particle& particle : world.particles()) {
            all.push_back(particle.position);
        }
        return all;
    };
    EXPECT_EQ(positions(changed), positions(always));
    EXPECT_NEAR(positions(changed).at(0).y, 10, 0.1);
}

TEST(Seek, ShowsItsMomentExactlyEvenBetweenTheWorldsTicks) {
    World world;
    const Instance instance = world.play(single("speed = 60\ndirection = 0\ndraw = \"square\""));
    world.advance(0.125);
    world.seek(instance, 2);
    EXPECT_NEAR(list_of(world, {.width = 400, .height = 9, .snap = false}).batches()[0][0].position.x, 120, 1e-3);
}

TEST(Seek, PastItsEndAnInstanceCanComeBackUntilTheNextTick) {
    World world;
    const Instance instance = world.play(single("life = 1"));
    EXPECT_TRUE(world.seek(instance, 5) && world.seek(instance, 0.5));
    EXPECT_EQ(world.stats().particles, 1U);
    world.seek(instance, 5);
    world.step();
    EXPECT_EQ(world.finished().size(), 1U);
    EXPECT_FALSE(world.seek(instance, 0.5));
    EXPECT_EQ(world.time(instance), 0);
}

TEST(Seek, RefusesBadTimesAndStoppedInstances) {
    int refusals = 0;
    World world({.log = [&](const Diagnostic&) { ++refusals; }});
    const Instance instance = world.play(emitter("rate = 9"));
    run(world, 9);
    world.stop(instance);
    const std::uint64_t hash = world.hash();
    for (const double seconds : {-1.0, 2e6, HUGE_VAL, std::nan(""), 1.0}) {
        EXPECT_FALSE(world.seek(instance, seconds));
    }
    EXPECT_EQ(refusals, 4);
    EXPECT_EQ(world.hash(), hash);
}

TEST(Seek, ASlowOrPausedInstanceIsSoughtAtItsUsualSpeed) {
    for (const float time_scale : {0.0F, 1e-4F}) {
        EXPECT_NEAR(sought(single(""), 2, {.time_scale = time_scale}).particles().at(0).age, 2, 1e-6);
    }
}

TEST(Prewarm, TenMinutesCostOneLifetimeAndApplyEveryFeature) {
    const auto effect_with = [](const std::string& prewarm) {
        return effect_from(R"(
            [[emitter]]
            rate = 100
            life = [1, 2]
            speed = [20, 90]
            gravity = { y = 99 }
            turbulence = { speed = 30 }
            jitter = 2
            collision = { floor = 30 }
            spawn = [{ on = "hit", emitter = "1", chance = 0.2 }]
            )" + prewarm + "\n[[emitter]]\nlife = 0.5\nspeed = 9");
    };
    World warm;
    warm.play(effect_with("prewarm = 600"));
    World played;
    played.play(effect_with(""));
    run(played, 600 * 60);
    EXPECT_EQ(warm.hash(), played.hash());
    EXPECT_FALSE(of("1", warm.particles()).empty());
    EXPECT_LT(static_cast<double>(warm.stats().births), static_cast<double>(played.stats().births) * 2.6 / 600);
}

TEST(Prewarm, BuiltinWeatherIsAllThereInItsFirstFrame) {
    int weathers = 0;
    for (const BuiltinEffect& builtin : builtin_effects()) {
        const Effect effect = load_builtin_effect(builtin.name).value();
        const std::vector<EmitterDef>& emitters = effect.def().emitters;
        if (std::any_of(emitters.begin(), emitters.end(), [](const EmitterDef& it) { return it.wrap != WrapDef(); })) {
            const auto first = static_cast<double>(after(effect, 0).size());
            const auto later = static_cast<double>(sought(effect, 300).stats().particles);
            EXPECT_NEAR(first, later, 0.15 * later + 2) << builtin.name;
            ++weathers;
        }
    }
    EXPECT_GE(weathers, 8);
}

} // namespace
} // namespace motes::test
