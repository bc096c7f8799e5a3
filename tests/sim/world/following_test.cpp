// Effects that are attached to something that moves.
#include "support/random.hpp"
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr View whole_scene = {.width = 16000, .height = 16000, .snap = false};

// Of the marks that are drawn, from the camera.
std::vector<Vec2> drawn_places(const World& world, const View& view = whole_scene) {
    std::vector<Vec2> places;
    const DrawList list = list_of(world, view);
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            places.push_back(batch[i].position);
        }
    }
    return places;
}

const Effect& heirs() {
    static const Effect effect = emitter("rate = 240\nlife = 9\ninherit_velocity = 1");
    return effect;
}

double fastest(const World& world) {
    return spread_of(world.particles(), [](const Particle& p) { return std::abs(point(p.velocity)); }).high;
}

TEST(Placing, BeforeItsFirstTickIsAsIfItHadBeenPlayedSo) {
    const Effect smoke = emitter("rate = 50\nlife = 2\nprewarm = 2\nspeed = 90\ndirection = 20\ninherit_velocity = 1\n"
                                 "turbulence = { speed = 20 }\ncollision = { floor = 50 }");
    for (const auto place : {&World::move, &World::teleport}) {
        std::array<World, 2> worlds;
        for (World& world : worlds) {
            world.add_collider({Circle{{540, 20}, 15}});
        }
        worlds[0].play(smoke, {.position = {500, 9}, .rotation = 170, .scale = 2, .flip_x = true});
        const Instance late = worlds[1].play(smoke);
        worlds[1].set_rotation(late, 170);
        (worlds[1].*place)(late, {500, 9});
        worlds[1].set_scale(late, 2);
        worlds[1].set_flip(late, true, false);
        for (int tick = 0; tick < 3; ++tick) {
            EXPECT_EQ(worlds[1].hash(), worlds[0].hash());
            run(worlds[0], 1);
            run(worlds[1], 1);
        }
    }
}

TEST(Placing, OneThatHasWaitedPausedTakesItsPrewarmAlong) {
    World world;
    const Instance smoke = world.play(emitter("rate = 50\nlife = 2\nprewarm = 2"));
    world.set_paused(smoke, true);
    run(world, 5);
    world.move(smoke, {500, 0});
    world.set_paused(smoke, false);
    run(world, 1);
    const Spread x = spread_of(world.particles(), [](const Particle& p) { return p.position.x; });
    EXPECT_TRUE(world.count(smoke) > 90 && x.low == 500 && x.high == 500);
}

TEST(Placing, AfterFramesWithNoTickItIsPrewarmedOnceMoreWhereItIs) {
    const Effect rain =
        emitter("rate = 30\nlife = 2\nprewarm = 2\nspeed = 40\ngravity = { y = 200 }\ncollision = { type = 'die' }");
    std::array<World, 2> worlds;
    const std::array instances = {worlds[0].play(rain, {.seed = 1}), worlds[1].play(rain, {.seed = 1})};
    for (World& world : worlds) {
        world.add_collider({Box{{1000, 40}, {400, 20}}});
    }
    worlds[0].move(instances[0], {1000, 0});
    worlds[0].set_rotation(instances[0], 30);
    const std::uint64_t births = worlds[1].stats().births;
    for (int frame = 1; frame <= 3; ++frame) {
        worlds[1].advance(1e-3);
        worlds[1].move(instances[1], {1000, 0});
        worlds[1].set_rotation(instances[1], static_cast<float>(10 * frame));
    }
    EXPECT_EQ(worlds[1].stats().births, births);
    run(worlds[0], 1);
    run(worlds[1], 1);
    EXPECT_EQ(hash_of_marks(worlds[1]), hash_of_marks(worlds[0]));
    EXPECT_EQ(worlds[1].hash(), worlds[0].hash());
}

TEST(Placing, AShatteredSpriteGoesWithIt) {
    World world;
    const Instance crumbs = world.play(emitter("name = 'a'"));
    world.shatter(crumbs, "a", Image{2, 1, {red, red}});
    world.move(crumbs, {500, 0});
    world.set_scale(crumbs, 4);
    run(world, 1);
    EXPECT_TRUE(is_near(world.particles().at(0).position, 498, 1e-3));
}

TEST(Placing, OneThatIsPlayedWithAVelocityIsUnderWayAtOnce) {
    World world({.axes = {.pixels_per_unit = 10, .y_up = true}});
    const Instance shot = world.play(heirs(), {.velocity = {0, 60}});
    world.move(shot, {0, 1});
    world.step();
    for (const Particle& particle : world.particles()) {
        EXPECT_TRUE(is_near(particle.velocity, {0, 60}, 1e-3));
        EXPECT_TRUE(is_near(particle.position, {0, 1}, 1e-4));
    }
    const std::vector<Particle> burst = after(single("inherit_velocity = 0.5"), 9, {.velocity = {80, 0}});
    EXPECT_TRUE(is_near(burst.at(0).velocity, {40, 0}, 1e-4));
}

// The game's physics has a fixed step, and it tells the world where the thing is once in each frame.
template <class Path>
World follow(double physics_rate, double frame_rate, double jitter, const Path& path) {
    World world;
    const Instance ship = world.play(heirs());
    Random random(1);
    for (double now = 0; now < 4;) {
        const double dt = (1 + jitter * random.between(-1, 1)) / frame_rate;
        now += dt;
        world.move(ship, path(std::floor(now * physics_rate + 1e-6) / physics_rate));
        world.advance(dt);
    }
    return world;
}

TEST(Inheriting, TheVelocityIsTrueAtAnyRatesOfPhysicsAndFrames) {
    const auto straight = [](double t) { return Vec2{static_cast<float>(240 * t), static_cast<float>(-180 * t)}; };
    for (const double physics : {20, 30, 50, 59, 60, 61, 64, 75, 90, 100, 120, 144, 240}) {
        for (const double frames : {30, 60, 75, 120, 144, 240}) {
            for (const double jitter : {0.0, 0.1}) {
                double worst = 0;
                for (const Particle& particle : follow(physics, frames, jitter, straight).particles()) {
                    const double error = std::abs(point(particle.velocity) - Complex(240, -180));
                    worst = particle.age < 1.5 ? std::max(worst, error) : worst;
                }
                EXPECT_LT(worst, 30) << physics << " Hz, " << frames << " frames a second, jitter " << jitter;
            }
        }
    }
}

TEST(Inheriting, ItKeepsUpWithATurnAndAFall) {
    const auto circle = [](double t) {
        return Vec2{static_cast<float>(100 * std::cos(3 * t) - 100), static_cast<float>(100 * std::sin(3 * t))};
    };
    const auto fall = [](double t) { return Vec2{0, static_cast<float>(200 * t * t)}; };
    for (const double frames : {60, 144}) {
        for (const Particle& particle : follow(60, frames, 0, circle).particles()) {
            const double error =
                std::abs(point(particle.velocity) - std::polar(300.0, 3 * (4 - particle.age) + std::numbers::pi / 2));
            ASSERT_TRUE(particle.age > 3 || error < 40) << error << " at " << frames;
        }
        for (const Particle& particle : follow(60, frames, 0, fall).particles()) {
            const double speed = 400 * (4 - particle.age);
            ASSERT_TRUE(particle.age > 3 || std::abs(particle.velocity.y - speed) < 0.05 * speed) << frames;
        }
    }
}

TEST(Inheriting, WholePixelsAreAveragedOut) {
    const auto walk = [](double t) {
        return Vec2{static_cast<float>(std::floor(42 * t)), static_cast<float>(std::floor(18 * t))};
    };
    for (const Particle& particle : follow(60, 60, 0, walk).particles()) {
        ASSERT_TRUE(particle.age > 3 || is_near(particle.velocity, {42, 18}, 6));
    }
}

TEST(Inheriting, AJumpIsNoSpeedAndAStopIsFeltAtOnce) {
    for (const float pace : {0.0F, 2.0F}) {
        for (const float jump : {6.0F, -20.0F, 300.0F}) {
            World world;
            const Instance torch = world.play(heirs());
            for (int tick = 1; tick < 90; ++tick) {
                world.move(torch, {pace * static_cast<float>(tick) + (tick / 15 % 2 == 1 ? jump : 0), 0});
                world.step();
            }
            EXPECT_NEAR(fastest(world), 60 * pace, 1e-2) << pace << " and " << jump;
            world.step();
            EXPECT_EQ(world.particles().back().velocity, Vec2{});
        }
    }
}

TEST(Inheriting, ItHoldsInSlowMotionAndWhenStepsBecomeRarer) {
    for (const int frames_a_step : {3, 4, 10}) {
        World slowed;
        World rare;
        const std::array instances = {slowed.play(heirs()), rare.play(heirs())};
        for (int frame = 1; frame < 200; ++frame) {
            const int steps = frame < 60 ? frame : 60 + (frame - 60) / frames_a_step;
            slowed.set_time_scale(Group{0}, frame <= 60 ? 1 : 1 / static_cast<float>(frames_a_step));
            slowed.move(instances[0], {3.5F * static_cast<float>(steps), 0});
            rare.move(instances[1], {static_cast<float>(steps), 0});
            slowed.step();
            rare.step();
            if (frame > 100) {
                ASSERT_TRUE(is_near(slowed.particles().back().velocity, 210, 10)) << frames_a_step;
                ASSERT_TRUE(is_near(rare.particles().back().velocity, 60.0 / frames_a_step, 2));
            }
        }
    }
}

TEST(Inheriting, RegularSlowMovesAreASpeed) {
    const auto straight = [](double t) { return Vec2{static_cast<float>(240 * t), static_cast<float>(-180 * t)}; };
    for (const double physics : {2, 4, 5, 8, 10, 11, 12, 13, 14, 15}) {
        for (const double frames : {30, 60, 75, 144}) {
            for (const double jitter : {0.0, 0.1}) {
                double worst = 0;
                for (const Particle& particle : follow(physics, frames, jitter, straight).particles()) {
                    const double error = std::abs(point(particle.velocity) - Complex(240, -180));
                    worst = particle.age < 2 ? std::max(worst, error) : worst;
                }
                EXPECT_LT(worst, 30) << physics << " Hz, " << frames << " frames a second, jitter " << jitter;
            }
        }
    }
}

TEST(Inheriting, SlowMovesCountFromTheThirdAndOutlastAJumpButNotAStop) {
    World world;
    const Instance ship = world.play(heirs());
    for (int tick = 1; tick < 300; ++tick) {
        const int moves = std::min(tick, 240) / 12;
        const int jumps = (tick >= 77 ? 1 : 0) + (tick >= 120 ? 1 : 0) + (tick >= 180 ? 1 : 0);
        const Vec2 at = {static_cast<float>(20 * moves + 500 * jumps), 0};
        tick == 180 ? world.teleport(ship, at) : world.move(ship, at);
        world.step();
        if (tick <= 252 || tick > 258) {
            ASSERT_TRUE(is_near(world.particles().back().velocity, tick >= 36 && tick <= 252 ? 100 : 0, 0.01)) << tick;
        }
    }
}

TEST(Inheriting, TwoJumpsAreNoSpeedAndNorAreSeveralAtOddTimes) {
    for (const std::set<int>& times : {std::set{10, 16}, {10, 40}, {10, 20, 50, 58, 100}, {10, 100, 190, 280}}) {
        World world;
        const Instance torch = world.play(heirs());
        float x = 0;
        for (int tick = 1; tick < 300; ++tick) {
            x += times.contains(tick) ? 40.0F : 0;
            world.move(torch, {x, 0});
            world.step();
        }
        EXPECT_EQ(fastest(world), 0) << times.size();
    }
}

TEST(Inheriting, NeitherAScreenWrapNorAJumpBackChangesIt) {
    World world;
    const Instance ship = world.play(heirs(), {.velocity = {300, 0}});
    for (int tick = 1; tick < 90; ++tick) {
        const Vec2 at = {static_cast<float>(5 * tick % 200 - (tick > 20 ? 10 : 0)), 0};
        tick % 40 == 0 ? world.teleport(ship, at) : world.move(ship, at);
        world.step();
        ASSERT_TRUE(is_near(world.particles().back().velocity, 300, 0.01)) << tick;
    }
}

TEST(Inheriting, APlaceMovesAsItsInstanceTurnsOrGrows) {
    const Effect tip = emitter(
        "rate = 240\nlife = 9\ninherit_velocity = 1\nshape = { type = 'line', from = { x = 20 }, to = { x = 50 } }");
    World turning;
    World growing;
    const Instance sword = turning.play(tip, {.flip_x = true});
    const Instance ring = growing.play(tip);
    for (int tick = 1; tick <= 100; ++tick) {
        turning.set_rotation(sword, static_cast<float>(5 * tick % 360));
        growing.set_scale(ring, 1 + static_cast<float>(tick) / 60);
        turning.step();
        growing.step();
    }
    const auto birthplace = [](const Particle& p) { return point(p.position) - point(p.velocity) * double{p.age}; };
    for (const Particle& p : turning.particles()) {
        ASSERT_TRUE(p.age > 1.5 || is_near(p.velocity, birthplace(p) * Complex(0, 300 * std::numbers::pi / 180), 0.1));
    }
    for (const Particle& p : growing.particles()) {
        ASSERT_TRUE(p.age > 1.5 || is_near(p.velocity, birthplace(p) / (1 + 100.0 / 60 - p.age), 1));
    }
}

TEST(Inheriting, APlaceMovesWithItsOffset) {
    World world;
    const Instance hand = world.play(
        emitter("rate = 60\nlife = 9\ninherit_velocity = 1\noffset = '$hand'", "params = { hand = { x = 0, y = 0 } }"),
        {.rotation = 90, .scale = 2});
    for (int tick = 1; tick <= 20; ++tick) {
        world.set_param(hand, "hand", Vec2{1.5F * static_cast<float>(tick), 0});
        world.step();
    }
    EXPECT_TRUE(is_near(world.particles().back().velocity, {0, 180}, 0.01));

    const Effect sweep = emitter("rate = 60\nlife = 9\ninherit_velocity = 1\nduration = 2\noffset = { x = { from = 0, "
                                 "to = 100, over = 'emitter' } }");
    for (const Particle& particle : after(sweep, 120)) {
        ASSERT_TRUE(is_near(particle.velocity, 50, 0.01));
    }
}

TEST(Inheriting, TheChildrenOfALocalParticleAreLaidAlongTheWayAndTakeItsSpeed) {
    const auto trail = [](const std::string& keys) {
        World world;
        const Instance comet = world.play(
            emitter(
                "bursts = [{ count = 1 }]\nlife = 9\nspace = 'local'\nspawn = [{ on = 'path', emitter = 'tail', rate = "
                "240 }]\n[[emitter]]\nname = 'tail'\n" +
                keys),
            {.velocity = {600, 0}});
        for (int tick = 1; tick <= 10; ++tick) {
            world.move(comet, {10 * static_cast<float>(tick), 0});
            world.step();
        }
        return of("tail", world.particles());
    };
    ASSERT_EQ(trail("").size(), 40U);
    for (const Particle& particle : trail("")) {
        EXPECT_TRUE(is_near(particle.position, 100 - 600 * particle.age, 0.01));
    }
    for (const Particle& particle : trail("inherit_velocity = 1")) {
        EXPECT_TRUE(is_near(particle.velocity, 600, 0.01));
    }
}

const Effect& rocket() {
    static const Effect effect =
        emitter("bursts = [{ count = 1 }]\nlife = 9\nspace = 'local'\noffset = { x = 30 }\ndraw = 'sprite'\nsprite = "
                "'glow'\n[[emitter]]\n"
                "rate = 6000\nlife = 0.2\noffset = { x = 30 }\ndraw = 'sprite'\nsprite = 'glow'");
    return effect;
}

TEST(Following, AStreamBeginsWhereItsInstanceIsDrawnAtAnyFrameRate) {
    for (const double frames : {30, 60, 75, 144}) {
        World world;
        const Instance instance = world.play(rocket());
        for (int frame = 1; frame < 60; ++frame) {
            const double now = frame / frames;
            world.move(instance, {static_cast<float>(1200 * now), 0});
            world.set_rotation(instance, static_cast<float>(400 * now));
            world.advance(1 / frames);
            if (const std::vector<Vec2> places = drawn_places(world); now > 0.05) {
                ASSERT_TRUE(is_near(places.front(), 1200 * now + polar(30, 400 * now), 0.01)) << frames;
                ASSERT_TRUE(is_near(places.back(), point(places.front()), 0.5)) << frames;
                const Bounds box = world.bounds(instance).value();
                ASSERT_TRUE(places.back().x < box.max.x && places.back().y < box.max.y && places.back().y > box.min.y);
            }
        }
    }
}

TEST(Following, AGameWithItsOwnStepSeesAllOfAnInstanceAtItsOwnMoment) {
    World world;
    const Instance instance = world.play(rocket());
    for (int tick = 1; tick <= 9; ++tick) {
        world.move(instance, {20 * static_cast<float>(tick), 0});
        world.step();
    }
    View view = whole_scene;
    view.between_ticks = 0.25F;
    const std::vector<Vec2> places = drawn_places(world, view);
    EXPECT_TRUE(is_near(places.front(), 165 + 30, 0.01));
    EXPECT_TRUE(is_near(places.back(), 165 + 30, 0.3));
}

TEST(Following, ANewEffectShowsInTheFirstFrameAfterItsFirstTick) {
    constexpr View view = {.width = 200, .height = 200};
    std::vector<Effect> effects = {emitter("rate = 600\nirregularity = 1"), single("life = 0.012"),
                                   single("draw = 'square'\nsize = 9\nlife = 0.1\nalpha = { from = 0, to = 1 }"),
                                   emitter("bursts = [{ time = 0.014, count = 1 }]")};
    for (const char* const name : {"charge", "lightning", "hit", "muzzle_flash"}) {
        effects.push_back(load_builtin_effect(name).value());
    }
    for (const Effect& effect : effects) {
        World world;
        world.play(effect);
        world.advance(1.0 / 60);
        EXPECT_FALSE(lit(picture(world, view)).empty()) << to_toml(effect.def());
    }
}

TEST(Following, AShiftOfTheOriginChangesNothingThatIsSeenThenOrLater) {
    const std::string stream = "rate = 60\nlife = 0.5\nspeed = 40\ndraw = 'sprite'\nsprite = 'glow'\n";
    for (const char* const keys :
         {"homing = { position = '$goal' }", "homing = { position = { x = 70, y = '$n * 2' } }",
          "forces = [{ type = 'attractor', position = '$goal', strength = 900 }]\nspace = 'local'",
          "parallax = [0.2, 0.7]\nturbulence = { speed = 30 }", "parallax = 0.5\nspace = 'local'",
          "parallax = 0.5\nhoming = {}", "parallax = 0.25\nwrap = { width = 9000 }"}) {
        const Effect effect = emitter(stream + keys, "params = { goal = { x = 0, y = 0 }, n = 20 }");
        std::array<World, 2> worlds;
        Instance instance;
        for (World& world : worlds) {
            instance = world.play(effect, {.position = {10, 5}, .params = {{"goal", Vec2{90, -30}}}});
            run(world, 20);
        }
        constexpr Vec2 by = {1000, -600};
        worlds[1].shift_origin(by);
        for (int tick = 0; tick < 40; ++tick) {
            if (tick == 20) { // Setting it again changes nothing.
                ASSERT_TRUE(worlds[1].set_param(instance, "goal", worlds[1].param(instance, "goal").value()));
            }
            const std::vector<Vec2> plain = drawn_places(worlds[0], {.width = 900, .height = 900, .snap = false});
            const std::vector<Vec2> shifted =
                drawn_places(worlds[1], {.center = Vec2{} - by, .width = 900, .height = 900, .snap = false});
            ASSERT_TRUE(plain.size() > 10 && plain.size() == shifted.size()) << keys;
            for (std::size_t i = 0; i < plain.size(); ++i) {
                ASSERT_TRUE(is_near(shifted[i], point(plain[i]), 0.05)) << keys;
            }
            run(worlds[0], 1);
            run(worlds[1], 1);
        }
    }
}

} // namespace
} // namespace motes::test
