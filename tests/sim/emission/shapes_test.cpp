// Where and when births fall, and how they set off: shapes, even and repeating bursts, distance, and shattering.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr Color blue = {0, 0, 255};
constexpr Color unseen = {9, 9, 9, 0};
const Image logo = {3, 2, {red, unseen, blue, unseen, {0, 255, 0, 85}, unseen}};
const Resources pictures = {.images = {{"logo", logo},
                                       {"blank", {1, 1, {unseen}}},
                                       {"photo", {2, 1, {black, white}}},
                                       {"huge", {1025, 1024, std::vector(std::size_t{1025} * 1024, white)}}},
                            .textures = {{"gpu", {1, 4, 4}}},
                            .regions = {{"right", {"logo", {2, 0, 1, 2}}}}};

// As they were born: the tick's travel is taken back.
std::vector<Particle> born(const std::string& keys, const std::string& burst = "count = 20000",
                           const PlayOptions& options = {}) {
    std::vector<Particle> all = after(emitter("bursts = [{ " + burst + " }]\n" + keys, "", pictures), 1, options);
    for (Particle& p : all) {
        p.position = {p.position.x - p.velocity.x * p.age, p.position.y - p.velocity.y * p.age};
    }
    return all;
}

std::vector<Particle> sprayed(const std::string& shape, const std::string& burst = "count = 20000") {
    return born("speed = 1\noutward = true\nshape = { " + shape + " }", burst);
}

double share(const std::vector<Particle>& all, const std::function<bool(Complex)>& test) {
    return spread_of(all, [&](const Particle& p) { return test(point(p.position)) ? 1 : 0; }).mean;
}

void expect_all(const std::vector<Particle>& all, Vec2 Particle::*what, const std::vector<Complex>& expected) {
    ASSERT_EQ(all.size(), expected.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_TRUE(is_near(all[i].*what, expected[i], 1e-3)) << i;
    }
}

TEST(Shapes, ADiscIsEvenByAreaAndLaunchesAlongItsRadii) {
    const auto all = sprayed("type = 'disc', radius = 10, inner_radius = 4");
    const Spread radii = spread_of(all, [](const Particle& p) { return std::abs(point(p.position)); });
    EXPECT_NEAR(radii.low, 4, 0.01);
    EXPECT_NEAR(radii.high, 10, 0.01);
    EXPECT_NEAR(share(all, [](Complex at) { return std::abs(at) < 7; }), (49 - 16) / 84.0, 0.01);
    EXPECT_NEAR(share(all, [](Complex at) { return at.real() > 0 && at.imag() > 0; }), 0.25, 0.01);
    for (const Particle& p : all) {
        ASSERT_TRUE(is_near(p.velocity, point(p.position) / std::abs(point(p.position)), 1e-4));
    }
}

TEST(Shapes, AnArcCoversItsSpreadAboutItsDirection) {
    const auto all = sprayed("type = 'arc', radius = 20, direction = 270, spread = 100");
    const Spread angles =
        spread_of(all, [](const Particle& p) { return std::arg(point(p.position)) * 180 / std::numbers::pi; });
    EXPECT_NEAR(angles.low, -140, 0.1);
    EXPECT_NEAR(angles.high, -40, 0.1);
    EXPECT_NEAR(angles.deviation, 100 / std::sqrt(12), 0.3);
    EXPECT_EQ(share(all, [](Complex at) { return std::abs(std::abs(at) - 20) > 1e-3; }), 0);
}

TEST(Shapes, AnEllipseIsASquashedDiscOrRing) {
    const auto unsquashed = [](Complex at) { return Complex(at.real() / 20, at.imag() / 5); };
    const auto filled = sprayed("type = 'ellipse', width = 40, height = 10");
    EXPECT_EQ(share(filled, [&](Complex at) { return std::abs(unsquashed(at)) > 1.0001; }), 0);
    EXPECT_NEAR(share(filled, [&](Complex at) { return std::abs(unsquashed(at)) < 0.5; }), 0.25, 0.01);
    for (const Particle& p : sprayed("type = 'ellipse', width = 40, height = 10, edge = true", "count = 99")) {
        EXPECT_TRUE(is_near(p.velocity, unsquashed(point(p.position)), 1e-4));
    }
}

TEST(Shapes, ABoxEdgeIsEvenByLengthAndLaunchesOutOfEachSide) {
    std::map<std::pair<float, float>, int> sides;
    for (const Particle& p : sprayed("type = 'box', width = 30, height = 10, edge = true")) {
        sides[{p.velocity.x, p.velocity.y}] += 1;
        ASSERT_NEAR(p.position.x * p.velocity.x + p.position.y * p.velocity.y, p.velocity.x != 0 ? 15 : 5, 1e-4);
        ASSERT_TRUE(std::abs(p.position.x) < 15.001 && std::abs(p.position.y) < 5.001);
    }
    ASSERT_EQ(sides.size(), 4U);
    for (const auto& [normal, count] : sides) {
        EXPECT_NEAR(count / 20000.0, normal.first != 0 ? 0.125 : 0.375, 0.01);
    }
}

TEST(Shapes, LinesAreEvenByLengthAndLaunchToTheirLeft) {
    const auto line =
        sprayed("type = 'line', from = { x = 1, y = 2 }, to = { x = 5, y = 5 }", "count = 3, even = true");
    expect_all(line, &Particle::position, {{1, 2}, {3, 3.5}, {5, 5}});
    EXPECT_TRUE(is_near(line[0].velocity, {0.6, -0.8}, 1e-5));

    const std::string corner = "type = 'polyline', points = [{}, { x = 30 }, { x = 30 }, { x = 30, y = 10 }]";
    EXPECT_NEAR(share(sprayed(corner), [](Complex at) { return at.imag() > 1e-3; }), 0.25, 0.01);
    const auto even = sprayed(corner, "count = 3, even = true");
    expect_all(even, &Particle::position, {0, 20, {30, 10}});
    expect_all(even, &Particle::velocity, {{0, -1}, {0, -1}, 1});
    expect_all(sprayed("type = 'polyline', closed = true, points = [{}, { x = 4 }, { x = 4, y = 3 }]",
                       "count = 3, even = true"),
               &Particle::position, {0, 4, {3.2, 2.4}});
}

TEST(Shapes, PointsShareTheBirthsAndCanSayWhichWayIsOut) {
    const std::string shape = "type = 'points', points = [{ x = 5 }, { y = 7, direction = 180 }, { x = -3, y = -4 }]";
    EXPECT_NEAR(share(sprayed(shape), [](Complex at) { return at.imag() > 6; }), 1 / 3.0, 0.01);
    const auto each = sprayed(shape, "count = 3, even = true");
    expect_all(each, &Particle::position, {5, {0, 7}, {-3, -4}});
    expect_all(each, &Particle::velocity, {1, -1, {-0.6, -0.8}});
}

TEST(Shapes, TheLongestListOfPointsGivesEachItsTurn) {
    EmitterDef def = {.bursts = {{.count = 65536, .even = true}}, .shape = {.type = ShapeType::points}};
    for (int i = 0; i < 65536; ++i) {
        def.shape.points.push_back({static_cast<float>(i)});
    }
    for (const Particle& p : after(compile({.emitters = {def}}).value(), 1)) {
        ASSERT_EQ(p.position.x, p.id);
    }
    def.shape.points.emplace_back();
    EXPECT_EQ(compile({.emitters = {def}}).diagnostics().at(0).problem, Problem::too_large);
}

TEST(Shapes, AMaskBearsOnItsPixelsByTheirOpacityAndCanLendTheirColours) {
    std::map<std::tuple<float, float, float, float, float>, int> seen;
    for (const Particle& p : born("shape = { type = 'mask', image = 'logo', colored = true }", "count = 21000")) {
        seen[{p.position.x, p.position.y, p.r, p.g, p.b}] += 1;
    }
    EXPECT_EQ(seen.size(), 3U);
    EXPECT_NEAR((seen[{-1, -0.5F, 1, 0, 0}]), 9000, 200);
    EXPECT_NEAR((seen[{1, -0.5F, 0, 0, 1}]), 9000, 200);
    EXPECT_NEAR((seen[{0, 0.5F, 0, 1, 0}]), 3000, 200);
    const auto part = born("shape = { type = 'mask', image = 'right' }", "count = 1");
    EXPECT_TRUE(part.at(0).position == (Vec2{0, -0.5F}) && part[0].r == 1);
}

TEST(Shapes, AMaskThatCannotServeIsReportedWithItsPlace) {
    const auto report = [](const std::string& image) {
        const std::string text = "[[emitter]]\nrate = 1\nshape = { type = 'mask', image = '" + image + "' }";
        return to_string(load_effect_text(text, "fx.toml", {.resources = pictures}).diagnostics());
    };
    EXPECT_EQ(report("blank"),
              "fx.toml:3:34: shape.image: the mask \"blank\" is empty: all of its pixels are transparent\n");
    EXPECT_NE(report("photo").find("warning: shape.image: the mask \"photo\" has no transparent pixel"),
              std::string::npos);
    EXPECT_NE(report("huge").find("more than 1048576 pixels"), std::string::npos);
    EXPECT_NE(report("nowhere.png").find("fx.toml:3:34: shape.image: \"nowhere.png\": cannot read"), std::string::npos);
    const EffectDef def = {.emitters = {{.shape = {.type = ShapeType::mask, .image = "gpu"}}}};
    EXPECT_NE(compile(def, pictures).diagnostics().at(0).message.find("is a texture"), std::string::npos);
}

TEST(Shapes, OutwardTurnsWithTheInstanceAndDirectionCountsFromIt) {
    const auto all = born("shape = { type = 'ring', radius = 4 }\noutward = true\nspeed = 5\ndirection = 90",
                          "count = 50", {.position = {9, 0}, .rotation = 30, .scale = 2, .flip_x = true});
    for (const Particle& p : all) {
        EXPECT_TRUE(is_near(p.velocity, (point(p.position) - 9.0) * polar(10.0 / 8, -90), 1e-3));
    }
    const Spread any_way = spread_of(born("outward = true\nspeed = 1"), [](const Particle& p) { return p.velocity.x; });
    EXPECT_NEAR(any_way.mean, 0, 0.02);
    EXPECT_NEAR(any_way.deviation, std::sqrt(0.5), 0.01);
}

TEST(Bursts, AnEvenOneSpacesPlacesAndDirections) {
    const std::string four = "count = 4, even = true";
    const std::vector<Complex> compass = {1, {0, 1}, -1, {0, -1}};
    expect_all(born("speed = 1", four), &Particle::velocity, compass);
    expect_all(born("shape = { type = 'ring', radius = 1 }", four), &Particle::position, compass);
    expect_all(born("orbit = { radius = 1 }", four), &Particle::position, compass);
    expect_all(born("speed = 1\ndirection = 90\nspread = 360", "count = 2, even = true"), &Particle::velocity,
               {{0, 1}, {0, -1}});
    const std::vector fan = {polar(1, 10), polar(1, 30), polar(1, 50), polar(1, 70)};
    expect_all(born("speed = 1\ndirection = 40\nspread = 60", four), &Particle::velocity, fan);
    expect_all(born("speed = 1\ndirection = [10, 70]", four), &Particle::velocity, fan);
    expect_all(born("speed = 1\ndirection = 40\nspread = 60", "count = 1, even = true"), &Particle::velocity,
               {polar(1, 40)});
}

TEST(Bursts, AnEvenOneThatGoesEveryWayIsScatteredByItsSpreadNotTwisted) {
    double twist = 0;
    for (const Particle& p : born("speed = 1\noutward = true\nspread = 40", "count = 3600, even = true")) {
        twist += std::arg(point(p.velocity) * polar(1, -0.1 * p.id)) * (p.id < 1800 ? -1 : 1) / 3600;
    }
    EXPECT_NEAR(twist, 0, 0.01);
}

TEST(Bursts, AnEvenOneSpansBlocksKeepsItsPlacesAtLowQualityAndLeavesOtherBirthsAlone) {
    const auto run_with = [](const char* even, float quality) {
        World world;
        world.set_quality(quality);
        world.play(emitter(std::string("speed = 1\nrate = 600\nbursts = [{ count = 3600, even = ") + even + " }]"));
        world.step();
        return world.particles();
    };
    for (const float quality : {1.0F, 0.5F}) {
        const auto all = run_with("true", quality);
        const auto plain = run_with("false", quality);
        ASSERT_EQ(all.size(), static_cast<std::size_t>(3610 * quality));
        for (std::size_t i = 0; i < all.size(); ++i) {
            ASSERT_TRUE(is_near(all[i].velocity,
                                all[i].id < 3600 ? polar(1, all[i].id / 10.0) : point(plain[i].velocity), 1e-5));
        }
    }
}

TEST(Bursts, RepeatOnTimeAtAnyTickRateUntilTheirCountOrTheirCycleEnds) {
    const Effect effect = emitter(
        "life = 9\nduration = 1\nloop = true\n"
        "bursts = [{ time = 0.1, count = 1, every = 0.3 }, { time = 0.4, count = 2, every = 0.01, times = 2 }]");
    const std::vector times = {0.1, 0.4, 0.4, 0.4, 0.41, 0.41, 0.7};
    for (const int rate : {1, 30, 144}) {
        const auto all = after(effect, 2 * rate, {}, {.tick_rate = 1.0 * rate});
        ASSERT_EQ(all.size(), 14U);
        for (std::size_t i = 0; i < all.size(); ++i) {
            EXPECT_NEAR(2 - all[i].age, times[i % 7] + (i < 7 ? 0 : 1), 1e-5) << rate;
        }
    }
    World world({.tick_rate = 7});
    world.play(emitter("life = 0.01\nbursts = [{ count = 1, every = 0.1 }]"));
    const Instance thrice = world.play(emitter("life = 0.01\nbursts = [{ count = 1, every = 1, times = 3 }]"));
    run(world, 7 * 3600);
    EXPECT_EQ(world.stats().births, 36000U + 3);
    EXPECT_FALSE(world.alive(thrice));
}

TEST(Bursts, EachRepeatDrawsItsOwnCount) {
    std::map<float, int> counts;
    for (const Particle& p : after(emitter("life = 9\nbursts = [{ count = [1, 50], every = 0.1 }]"), 60)) {
        counts[p.age] += 1;
    }
    std::set<int> different;
    for (const auto& [age, count] : counts) {
        different.insert(count);
    }
    EXPECT_TRUE(counts.size() == 10 && different.size() > 5);
}

TEST(Distance, BirthsAreEvenlySpacedAndTheirAgesVarySmoothlyAtAnyFrameRate) {
    for (const int fps : {10, 30, 60, 144}) {
        World world;
        const Instance pen = world.play(emitter("distance_rate = 0.4\nlife = 9"), {.velocity = {599.4F, 799.2F}});
        for (int frame = 1; frame <= fps; ++frame) {
            const float way = 999.0F * static_cast<float>(frame) / static_cast<float>(fps);
            world.move(pen, {0.6F * way, 0.8F * way});
            world.advance(1.0 / fps);
        }
        const auto trail = world.particles();
        ASSERT_EQ(trail.size(), 400U) << fps;
        for (std::size_t n = 0; n < trail.size(); ++n) {
            const double way = 2.5 * static_cast<double>(n);
            ASSERT_TRUE(is_near(trail[n].position, Complex(0.6, 0.8) * way, 1e-2)) << fps;
            ASSERT_NEAR(trail[n].age, 1 - way / 999, 1e-5) << fps;
        }
    }
}

TEST(Distance, CountsOnlyMovesMadeWhileEmittingAndChangesNoOtherBirth) {
    World world;
    World plain;
    const std::string keys = "rate = 30\nspeed = [0, 9]\nlife = 9\nduration = 1\n";
    const Instance pen = world.play(emitter(keys + "distance_rate = 1"), {.scale = 2});
    plain.play(emitter(keys), {.scale = 2});
    const auto walked = [&](int ticks) {
        run(world, ticks);
        run(plain, ticks);
        return world.stats().births - plain.stats().births;
    };
    EXPECT_EQ(walked(5), 0U);
    world.teleport(pen, {100, 0});
    EXPECT_EQ(walked(5), 0U);
    world.move(pen, {120, 0});
    EXPECT_EQ(walked(50), 10U); // The scale doubles the spacing.
    world.move(pen, {500, 0});
    EXPECT_EQ(walked(1), 10U);
    const Particle last = world.particles().back();
    EXPECT_TRUE(last.id == 29 && last.velocity == plain.particles().back().velocity);
}

TEST(Distance, AMoveMadeWhileTimeStoodStillLeavesNoTrail) {
    for (const bool by_group : {false, true}) {
        World world;
        const Instance pen = world.play(emitter("distance_rate = 1"));
        const auto set_time_scale = [&](float scale) {
            by_group ? world.set_time_scale(Group{}, scale) : world.set_time_scale(pen, scale);
        };
        world.advance(0.008);
        set_time_scale(0);
        world.move(pen, {400, 0});
        world.advance(1.0 / 60);
        set_time_scale(1);
        world.advance(0.1);
        EXPECT_EQ(world.stats().births, 0U);
    }
}

TEST(Launch, InheritsAShareOfTheInstancesVelocityInItsOwnTime) {
    for (const float time_scale : {1.0F, 0.25F}) {
        World world;
        const Instance jet = world.play(single("inherit_velocity = 0.5\nspeed = 10\ndirection = 0"),
                                        {.rotation = 90, .scale = 2, .time_scale = time_scale, .velocity = {120, -60}});
        world.move(jet, {2, -1});
        world.step();
        EXPECT_TRUE(
            is_near(world.particles().at(0).velocity, Complex(60, -30) / double{time_scale} + Complex(0, 20), 1e-3));
    }
}

TEST(Shatter, RedrawsTheSpritePixelForPixel) {
    for (const char* space : {"world", "local"}) {
        World world;
        const Instance debris =
            world.play(emitter(std::string("name = 'a'\nspace = '") + space + "'"), {.position = {10.5F, 5}});
        EXPECT_EQ(world.shatter(debris, "a", logo), 3U);
        world.step();
        const Image image = picture(world, {.width = 40, .height = 40});
        EXPECT_EQ(lit(image), (Pixels{{9, 4}, {11, 4}, {10, 5}}));
        EXPECT_TRUE(pixel_at(image, 9, 4) == red && pixel_at(image, 11, 4) == blue);
        EXPECT_EQ(pixel_at(image, 10, 5), (Color{0, 85, 0}));
        run(world, 60);
        EXPECT_FALSE(world.alive(debris));
    }
}

TEST(Shatter, FollowsTheInstancesTransformAndFliesOutward) {
    World world;
    const Instance debris =
        world.play(emitter("name = 'a'\noutward = true\nspeed = 60"), {.rotation = 90, .scale = 4, .flip_x = true});
    EXPECT_EQ(world.shatter(debris, "a", logo, Region{1, 0, 2, 2}), 2U);
    world.step();
    const Complex way = polar(1, 90) * Complex(-1, -1) / std::sqrt(2.0);
    expect_all(world.particles(), &Particle::velocity, {240.0 * way, -240.0 * way});
    EXPECT_TRUE(is_near(world.particles().at(0).position, way * (std::sqrt(8.0) + 4), 1e-4));
    EXPECT_EQ(world.particles().at(0).b, 1);
}

TEST(Shatter, RefusesBadImagesAndKeepsToTheBudget) {
    int refusals = 0;
    World world({.max_particles = 2, .log = [&](const Diagnostic&) { ++refusals; }});
    const Instance debris = world.play(emitter("name = 'a'"));
    EXPECT_EQ(world.shatter(debris, "b", logo) + world.shatter(debris, "a", {2, 2, {red}}) +
                  world.shatter(debris, "a", logo, Region{2, 0, 2, 1}),
              0U);
    EXPECT_EQ(refusals, 3);
    EXPECT_EQ(world.shatter(debris, "a", logo), 2U);
    EXPECT_EQ(world.stats().dropped_births, 1U);
}

} // namespace
} // namespace motes::test
