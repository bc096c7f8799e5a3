// Each way of moving, against its closed form or its equation of motion, at several tick rates.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr Complex clockwise = {0, 1};

struct State {
    Complex position;
    Complex velocity;
};

Complex unit(Complex vector) {
    return vector == 0.0 ? 0.0 : vector / std::abs(vector);
}

// A second of motion, in small steps of the midpoint method. `rate` gives how fast each part of a State changes.
State solve(State now, const std::function<State(State, double)>& rate) {
    constexpr int steps = 20000;
    const auto go = [](State from, State by, double dt) {
        return State{from.position + by.position * dt, from.velocity + by.velocity * dt};
    };
    for (int n = 0; n < steps; ++n) {
        now = go(now, rate(go(now, rate(now, 1.0 * n / steps), 0.5 / steps), (n + 0.5) / steps), 1.0 / steps);
    }
    return now;
}

// After a second, in both spaces and on an instance that is turned, scaled and flipped. What is not exact must get
// nearer with the square of the tick's length.
void expect_motion(const std::string& keys, State expected, double error_at_30 = 0) {
    const auto to_world = [](Complex own) { return -std::conj(own) * polar(1.5, 40); };
    for (const char* space : {"world", "local"}) {
        for (const int rate : {30, 60, 144}) {
            SCOPED_TRACE(keys + "\n" + space + " at " + std::to_string(rate));
            const Particle p =
                after(single(keys + "\nspace = '" + space + "'"), rate,
                      {.position = {50, -20}, .rotation = 40, .scale = 1.5F, .flip_x = true}, {.tick_rate = 1.0 * rate})
                    .at(0);
            const double tolerance = 0.01 + error_at_30 * 900 / (rate * rate);
            EXPECT_TRUE(is_near(p.position, Complex(50, -20) + to_world(expected.position), tolerance));
            if (!std::isnan(expected.velocity.real())) {
                EXPECT_TRUE(is_near(p.velocity, to_world(expected.velocity), 3 * tolerance));
            }
        }
    }
}

// What carries a particle is reported as its mean over the latest tick.
const Complex not_checked = NAN;

TEST(Forces, LinearAccelerationAndFrictionAreExact) {
    expect_motion("speed = 10\ndirection = 30\nlinear_acceleration = 40", {polar(30, 30), polar(50, 30)});
    expect_motion("speed = 100\ndirection = 30\ndeceleration = 40", {polar(80, 30), polar(60, 30)});
    expect_motion("speed = 100\ndirection = 30\ndeceleration = 170", {polar(100 * 100 / 340.0, 30), 0});
    expect_motion("speed = 100\ndirection = 30\nlinear_acceleration = -170", {polar(100 * 100 / 340.0, 30), 0});
    const double kept = std::exp(-2.0);
    expect_motion("speed = 100\ndirection = 0\ndeceleration = 10\ndrag = 2",
                  {105 * (1 - kept) / 2 - 5, 105 * kept - 5});
    expect_motion("linear_acceleration = 40", {0, 0});
}

TEST(Forces, FrictionHoldsAgainstAWeakerPull) {
    EXPECT_TRUE(is_near(after(single("gravity = { y = 50 }\ndeceleration = 60"), 300).at(0).position, 0, 1e-4));
    EXPECT_TRUE(is_near(after(single("gravity = { y = 50 }\ndeceleration = 30"), 60).at(0).position, {0, 10}, 1e-3));
}

TEST(Forces, TheSpeedLimitHoldsFromBirthAndLeavesDriftAlone) {
    expect_motion("speed = 500\ndirection = 0\nmax_speed = 20", {20, 20});
    expect_motion("speed = 10\ndirection = 0\nlinear_acceleration = 100\nmax_speed = 60", {17.5 + 30, 60});
    const Particle p = after(single("gravity = { y = 100 }\nmax_speed = 50\ndrift = { x = 70 }"), 60).at(0);
    EXPECT_TRUE(is_near(p.position, {70, 37.5}, 1e-3));
    EXPECT_TRUE(is_near(p.velocity, {70, 50}, 1e-3));
}

TEST(Forces, SpeedAndDirectionFollowTheirCurvesOverLife) {
    expect_motion("life = 2\ndirection = 60\nspeed = { from = 100, to = 0 }", {polar(75, 60), polar(50, 60)});
    expect_motion("life = 1.5\ndirection = 0\nspeed = { curve = [0, 60, -60, 0] }", {15, -60});
    // A quarter of a circle.
    const double radius = 100 / (std::numbers::pi / 2);
    expect_motion("life = 2\nspeed = 100\ndirection = { from = 0, to = 180 }", {{radius, radius}, {0, 100}}, 0.05);
    const auto launch = [](double t) {
        const Complex own = polar(40 + 30 * t, 20 - 50 * t) * std::exp(-t);
        return Complex(own.real(), own.imag() / 2);
    };
    const State weakened = solve({}, [&](State, double t) { return State{launch(t), 0}; });
    expect_motion("life = 2\nspeed = { from = 40, to = 100 }\ndirection = { from = 20, to = -80 }\ndrag = "
                  "1\nlaunch_scale = { y = 0.5 }",
                  {weakened.position, launch(1)}, 0.05);
}

TEST(Forces, AFallingSpeedAddsToGravityAndNeverRunsBackwards) {
    const std::string fading = "life = 2\ndirection = 0\nspeed = { from = 100, to = 0 }\n";
    EXPECT_TRUE(is_near(after(single(fading + "gravity = { y = 10 }"), 60).at(0).position, {75, 5}, 1e-3));
    for (const char* brake : {"drag = 3", "max_speed = 30", "deceleration = 45"}) {
        EXPECT_GE(after(single(fading + brake), 119).at(0).velocity.x, -1e-3) << brake;
    }
}

TEST(Forces, DriftFollowsItsCurveOverLife) {
    const Particle p =
        after(single("life = 2\ndrift = { x = { from = 0, to = 100 }, y = { curve = [20, 0, 20] } }"), 60).at(0);
    EXPECT_TRUE(is_near(p.position, {25, 10}, 1e-3));
    EXPECT_TRUE(is_near(p.velocity, {50, 0}, 1e-3));
}

TEST(Forces, RadialAndTangentialAccelerationActAboutTheShapesCentre) {
    const State expected = solve({{25, 0}, {0, 30}}, [](State now, double) {
        return State{now.velocity, unit(now.position - 5.0) * (-60.0 + 25.0 * clockwise)};
    });
    expect_motion("offset = { x = 5 }\nshape = { type = 'points', points = [{ x = 20 }] }\nspeed = 30\ndirection = 90\n"
                  "radial_acceleration = -60\ntangential_acceleration = 25",
                  expected, 0.05);
    expect_motion("radial_acceleration = 500\ntangential_acceleration = 500", {0, 0});
}

TEST(Forces, TheCentreStaysWhereItWasAtBirthUnlessItIsTheInstance) {
    for (const bool follows : {false, true}) {
        World world;
        const Instance source =
            world.play(single(std::string("shape = { type = 'points', points = [{ x = 20 }] }\n") +
                              "radial_acceleration = 60\ncenter = " + (follows ? "'instance'" : "'birth'")));
        world.step();
        world.teleport(source, {100, 0});
        run(world, 30);
        EXPECT_NEAR(world.particles().at(0).velocity.x, follows ? -29 : 31, 1e-3);
    }
}

TEST(Forces, AnOrbitKeepsItsRadiusForMinutes) {
    expect_motion(
        "offset = { y = 3 }\nshape = { type = 'points', points = [{ x = 20 }] }\norbit = { angular_speed = 400 }",
        {Complex(0, 3) + polar(20, 400), not_checked});
    const State coasting = solve({20, 10}, [](State now, double) {
        return State{now.velocity + now.position * clockwise * (std::numbers::pi / 2), 0};
    });
    expect_motion(
        "shape = { type = 'points', points = [{ x = 20 }] }\nspeed = 10\ndirection = 0\norbit = { angular_speed = 90 }",
        {coasting.position, not_checked}, 0.01);
    const Particle p =
        after(single("life = 200\nshape = { type = 'ring', radius = 20 }\norbit = { angular_speed = 360 }"), 7200)
            .at(0);
    EXPECT_NEAR(std::abs(point(p.position)), 20, 0.01);
    EXPECT_TRUE(is_near(p.velocity, point(p.position) * (1.0 - polar(1, -6)) * 60.0, 0.01));
}

TEST(Forces, AnOrbitWithARadiusSpiralsAboutTheParticlesOwnPath) {
    expect_motion(
        "life = 4\nspeed = 10\ndirection = 0\norbit = { angular_speed = -500, phase = 30, radius = { curve = [40, 0, "
        "8, 16, 0, 0, 0, 0, 0] } }",
        {10.0 + polar(8, -470), not_checked});
    World world;
    const Instance ring =
        world.play(single("orbit = { angular_speed = 90, phase = 0, radius = '$r' }", "[params]\nr = 10"));
    run(world, 30);
    world.set_param(ring, "r", 25);
    run(world, 30);
    EXPECT_TRUE(is_near(world.particles().at(0).position, {0, 25}, 1e-2));
}

TEST(Forces, ASquashedOrbitIsAnEllipse) {
    const Effect effect =
        single("orbit = { angular_speed = 400, phase = 30, radius = 20, scale = { x = 2, y = 0.25 } }");
    for (const int rate : {30, 60, 144}) {
        const Particle p = after(effect, rate, {}, {.tick_rate = 1.0 * rate}).at(0);
        EXPECT_TRUE(is_near(p.position, {2 * polar(20, 70).real(), polar(20, 70).imag() / 4}, 0.01));
    }
}

TEST(Forces, AttractorsFallOffAsTheySay) {
    const std::map<std::string, std::function<double(double)>> falloffs = {
        {"", [](double) { return 1; }},
        {", radius = 80", [](double d) { return std::max(0.0, 1 - d / 80); }},
        {", radius = 80, falloff = 'none'", [](double d) { return d < 80 ? 1 : 0; }},
        {", radius = 20, falloff = 'none'", [](double d) { return d < 20 ? 1 : 0; }},
        {", radius = 30, falloff = 'inverse_square'", [](double d) { return 1 / (1 + d * d / 900); }}};
    for (const auto& entry : falloffs) {
        const State expected = solve({0, {0, 50}}, [&](State now, double) {
            const Complex way = Complex(40, 10) - now.position;
            return State{now.velocity, unit(way) * 70.0 * entry.second(std::abs(way))};
        });
        expect_motion(
            "speed = 50\ndirection = 90\nforces = [{ type = 'attractor', offset = { x = 40, y = 10 }, strength = 70" +
                entry.first + " }]",
            expected, 0.05);
    }
}

TEST(Forces, AVortexTurnsEachCircleAtItsOwnRate) {
    expect_motion("forces = [{ type = 'vortex', offset = { x = 30 }, angular_speed = 200, radius = 120 }]",
                  {30.0 - polar(30, 150), not_checked});
}

TEST(Forces, WhatIsPulledIntoAVortexSpiralsInAsFastAsItWouldFall) {
    expect_motion(
        "forces = [{ type = 'vortex', offset = { x = 30 }, angular_speed = 200 }, { type = 'attractor', offset = { x "
        "= 30 }, strength = 40 }]",
        {30.0 - polar(10, 200), not_checked}, 0.3);
}

TEST(Forces, TheGameMovesAForceInTheWorldThroughAParameter) {
    for (const char* space : {"world", "local"}) {
        World world;
        const Effect effect = single(
            std::string("forces = [{ type = 'attractor', position = '$at', strength = 30 }]\nspace = '") + space + "'",
            "[params]\nat = { x = 1000, y = 7 }");
        const Instance moved = world.play(effect, {.position = {0, 7}, .rotation = 70, .scale = 2});
        world.play(effect, {.position = {2000, 7}, .rotation = 70, .scale = 2});
        run(world, 30);
        world.set_param(moved, "at", Vec2{-1000, 7});
        run(world, 60);
        EXPECT_TRUE(is_near(world.particles().at(0).velocity, -30, 1e-2));
        EXPECT_TRUE(is_near(world.particles().at(1).velocity, -90, 1e-2));
    }
}

TEST(Forces, AParticleExactlyOnAnAttractorOrVortexStaysThere) {
    expect_motion(
        "forces = [{ type = 'attractor', strength = 1e6, radius = 0 }, { type = 'attractor', strength = -1e6 },"
        " { type = 'vortex', angular_speed = 900 }]",
        {0, 0});
}

TEST(Forces, AnAttractorAbsorbsWhatEntersItHoweverFast) {
    for (const int speed : {100, 100000}) {
        World world;
        world.play(single("direction = 0\nspeed = " + std::to_string(speed) +
                          "\nforces = [{ type = 'attractor', offset = { x = 50, y = 3 }, strength = 0, absorb = 5 "
                          "}]\nevents = { arrival = true }"));
        const std::vector<Event> events = events_of(world, 40);
        ASSERT_EQ(events.size(), 1U);
        EXPECT_TRUE(is_near(events[0].position, 46, 0.01));
        EXPECT_EQ(world.stats().instances, 0U);
    }
}

TEST(Homing, BlendsTheFreePathIntoTheTarget) {
    const auto blend = [](double share) {
        return State{Complex(80, 0) * (1 - share) + Complex(0, -100) * share, not_checked};
    };
    expect_motion("life = 2\nspeed = 80\ndirection = 0\nhoming = { offset = { y = -100 } }", blend(0.25));
    expect_motion("life = 1.25\nspeed = 80\ndirection = 0\nhoming = { offset = { y = -100 }, start = 0.5 }",
                  blend(0.36));
    expect_motion("life = 3\nspeed = 80\ndirection = 0\nhoming = { offset = { y = -100 }, start = 0.5 }", blend(0));
}

TEST(Homing, ArrivesAtAMovingTargetJustAsLifeEndsWithNoJumpAndThroughWalls) {
    for (const int rate : {30, 144}) {
        World world({.tick_rate = 1.0 * rate});
        world.add_collider({Segment{{-900, -50}, {900, -50}}});
        const Instance coins = world.play(
            emitter("bursts = [{ count = 50 }]\nlife = [1, 2]\nspeed = [0, 90]\ngravity = { y = 300 }\n"
                    "collision = { type = 'stick', floor = 9 }\nhoming = { position = '$score', start = 0.4 }\n"
                    "events = { arrival = true }",
                    "[params]\nscore = { x = 0, y = 0 }"));
        std::map<std::uint32_t, Particle> last;
        std::size_t arrivals = 0;
        for (int tick = 1; tick <= 2 * rate; ++tick) {
            const Vec2 score = {200 - 90.0F * static_cast<float>(tick) / static_cast<float>(rate), -150};
            world.set_param(coins, "score", score);
            world.step();
            for (const Event& event : world.events()) {
                const Particle& before = last.at(event.id);
                EXPECT_TRUE(is_near(event.position, point(score), 1e-3));
                EXPECT_LE(before.life - before.age, 1.0001 / rate);
                EXPECT_TRUE(is_near(before.position, point(score), 1000.0 / rate));
                ++arrivals;
            }
            for (const Particle& p : world.particles()) {
                last[p.id] = p;
            }
        }
        EXPECT_EQ(arrivals, 50U);
    }
}

TEST(Homing, LiftsOffTheFloorThatItRestedOn) {
    World world;
    world.play(single("life = 3\ngravity = { y = 400 }\ncollision = { floor = 20 }\nhoming = { position = { x = 100, y "
                      "= 10 }, start = 0.5 }"));
    for (int tick = 1; tick < 180; ++tick) {
        world.step();
        ASSERT_LT(world.particles().at(0).position.y, 20) << tick;
    }
    EXPECT_TRUE(is_near(world.particles().at(0).position, {100, 10}, 3));
}

TEST(Wind, AddsEachEmittersShareInTheWorldsOwnUnits) {
    World world({.axes = {.pixels_per_unit = 10, .y_up = true}});
    world.set_wind({3, 1});
    world.set_wind({NAN, 0});
    EXPECT_EQ(world.wind(), (Vec2{3, 1}));
    for (const char* keys : {"", "wind = 1\ndrag = 9", "wind = 0.5\nspace = 'local'"}) {
        world.play(single(keys), {.rotation = 50, .scale = 3});
    }
    run(world, 60);
    const std::vector shares = {0.0, 1.0, 0.5};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        EXPECT_TRUE(is_near(world.particles().at(i).position, Complex(3, 1) * shares[i], 1e-4));
        EXPECT_TRUE(is_near(world.particles().at(i).velocity, Complex(3, 1) * shares[i], 1e-4));
    }
}

// The flow at these places, from the first moment of particles emitted there.
std::vector<Particle> sample_flow(const std::string& turbulence, const std::vector<Vec2>& places, int wait = 0) {
    World world({.tick_rate = 1000});
    const Instance air =
        world.play(emitter("name = 'a'\nturbulence = { " + turbulence + " }"), {.seed = 5, .keep_alive = true});
    run(world, wait);
    for (const Vec2 place : places) {
        world.emit_particle(air, "a", {.position = place});
    }
    world.step();
    return world.particles();
}

TEST(Turbulence, HasNoDivergenceButHasCurlAndTheStatedStrength) {
    constexpr float h = 0.125F;
    std::vector<Vec2> places;
    for (int row = 0; row < 70; ++row) {
        for (int column = 0; column < 70; ++column) {
            const Vec2 at = {static_cast<float>(column * 13 - 450), static_cast<float>(row * 13 - 450)};
            places.insert(places.end(), {{at.x - h, at.y}, {at.x + h, at.y}, {at.x, at.y - h}, {at.x, at.y + h}});
        }
    }
    const auto flow = sample_flow("speed = 50, size = 20", places, 300);
    double divergence = 0;
    double curl = 0;
    for (std::size_t i = 0; i < flow.size(); i += 4) {
        const Complex by_x = point(flow[i + 1].velocity) - point(flow[i].velocity);
        const Complex by_y = point(flow[i + 3].velocity) - point(flow[i + 2].velocity);
        divergence += std::abs(by_x.real() + by_y.imag());
        curl += std::abs(by_x.imag() - by_y.real());
    }
    EXPECT_LT(divergence, curl / 500);
    EXPECT_NEAR(std::sqrt(spread_of(flow, [](const Particle& p) { return std::norm(point(p.velocity)); }).mean), 50,
                1.5);
    EXPECT_NEAR(spread_of(flow, [](const Particle& p) { return p.velocity.x; }).mean, 0, 1.5);
}

TEST(Turbulence, ScalesWithItsSizeAndChangesSmoothlyAtItsFrequency) {
    const auto at = [](const char* keys, float x, int wait) {
        return sample_flow(keys, {{x, 0}}, wait).at(0).velocity;
    };
    EXPECT_TRUE(is_near(at("speed = 9, size = 10", 7, 0), point(at("speed = 9, size = 30", 21, 0)), 1e-4));
    EXPECT_EQ(at("speed = 9, frequency = 0", 7, 0), at("speed = 9, frequency = 0", 7, 700));
    EXPECT_TRUE(is_near(at("speed = 9, frequency = 2", 7, 499), point(at("speed = 9, frequency = 2", 7, 500)), 0.1));
    EXPECT_TRUE(is_near(at("speed = 9, frequency = 2", 7, 400), point(at("speed = 9, frequency = 1", 7, 800)), 0.05));
    EXPECT_FALSE(is_near(at("speed = 9, frequency = 2", 7, 0), point(at("speed = 9, frequency = 2", 7, 500)), 0.5));
}

TEST(Turbulence, GivesOnePathAtAnyTickRateAndWhereverItIsPlayed) {
    const Effect smoke = single("turbulence = { speed = 30, size = 40 }\ndrift = { y = -20 }");
    const Vec2 fine = after(smoke, 1000, {.seed = 3}, {.tick_rate = 1000}).at(0).position;
    EXPECT_FALSE(is_near(fine, {0, -20}, 3));
    EXPECT_TRUE(is_near(after(smoke, 30, {.position = {500, 0}, .seed = 3}, {.tick_rate = 30}).at(0).position,
                        point(fine) + 500.0, 0.1));
}

} // namespace
} // namespace motes::test
