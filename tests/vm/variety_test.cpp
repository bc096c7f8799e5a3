// The ways in which particles and cycles can differ from one another.
#include "support/support.hpp"

#include <cmath>

namespace motes::test {
namespace {

const std::string crowd = "bursts = [{ count = 20000 }]\nlife = 1\n";

double share_of(const std::vector<Particle>& particles, const std::function<bool(const Particle&)>& test) {
    return spread_of(particles, test).mean;
}

std::string error_of(const std::string& keys) {
    return to_string(parse_effect("[[emitter]]\n" + keys).diagnostics());
}

TEST(Variety, BetweenGivesEachStretchItsShareOfTheDraws) {
    const auto even = after(emitter(crowd + "offset = { x = { between = [0, 1, 9] } }"), 1);
    EXPECT_NEAR(share_of(even, [](const Particle& p) { return p.position.x < 1; }), 0.5, 0.015);
    EXPECT_NEAR(share_of(even, [](const Particle& p) { return p.position.x < 7; }), 0.875, 0.015);
    const auto timed = after(emitter(crowd + "offset = { x = { between = [[0, 0], [0.3, 0], [1, 10]] } }"), 1);
    EXPECT_NEAR(share_of(timed, [](const Particle& p) { return p.position.x == 0; }), 0.3, 0.015);
    EXPECT_NEAR(spread_of(timed, [](const Particle& p) { return p.position.x; }).mean, 3.5, 0.1);

    // The same for a value that is drawn once for a cycle.
    const Effect bursts =
        emitter("bursts = [{ count = { between = [[0, 0], [0.75, 0], [1, 80]] }, every = 0.001 }]\nlife = 9");
    EXPECT_NEAR(static_cast<double>(after(bursts, 240).size()), 4000 * 10, 4000);
    EXPECT_NE(error_of("life = { between = [[0, 1], [0.5, 2]] }").find("exactly 1"), std::string::npos);
    EXPECT_NE(error_of("life = { between = [1] }").find("two ends"), std::string::npos);
}

TEST(Variety, AColourFallsBetweenNeighboursOfItsList) {
    const auto particles = after(emitter(crowd + R"(color = { between = ["#f00", "#0f0", "#00f"] })"), 1);
    for (const Particle& p : particles) {
        ASSERT_NEAR(p.r + p.g + p.b, 1, 1e-5);
        ASSERT_LT(p.r * p.b, 1e-6);
    }
    EXPECT_NEAR(spread_of(particles, [](const Particle& p) { return p.g; }).mean, 0.5, 0.01);
    EXPECT_NEAR(spread_of(particles, [](const Particle& p) { return p.b; }).mean, 0.25, 0.01);
}

TEST(Variety, ByIsCountedFromEachParticlesOwnStart) {
    const Effect effect = emitter("bursts = [{ count = 50 }]\ndraw = \"square\"\nsize = { from = [10, 90], by = -6 }");
    const auto early = after(effect, 15);
    const auto late = after(effect, 45);
    for (std::size_t i = 0; i < 50; ++i) {
        ASSERT_NEAR(early.at(i).width - late.at(i).width, 3, 1e-4);
    }
    EXPECT_NE(error_of("alpha = { from = [0, 0.8], by = 0.5 }").find("at most 1"), std::string::npos);
    EXPECT_NE(error_of("alpha = { from = 0, by = 1, to = 1 }").find("not both"), std::string::npos);
}

TEST(Variety, ColorScaleMultipliesEachChannelAndThenClampsIt) {
    const std::string keys =
        "life = 1\ncolor = \"#808080\"\nalpha = 0.5\n"
        "color_scale = { r = { from = 0, to = 2 }, g = 9, b = -1, a = 3 }\nevents = { death = true }";
    const Particle p = after(single(keys), 15).at(0);
    EXPECT_NEAR(p.r, 0.5 * 128 / 255, 1e-5);
    EXPECT_EQ(std::tuple(p.g, p.b, p.a), std::tuple(1, 0, 0.5F));
    World world = with(single(keys));
    EXPECT_EQ(events_of(world, 70).at(0).color, (Color{255, 255, 0, 128}));
}

TEST(Variety, ThoseThatMissTheirChanceLeaveNoTraceButOrdersAreCertain) {
    World world;
    const Instance instance =
        world.play(emitter("name = \"a\"\n" + crowd + "chance = 0.25\nevents = { death = true }"), {});
    world.step();
    const std::size_t born = world.particles().size();
    EXPECT_NEAR(static_cast<double>(born), 5000, 250);
    EXPECT_EQ(world.stats().particles, born);
    EXPECT_TRUE(world.events().empty());
    for (int i = 0; i < 100; ++i) {
        world.emit_particle(instance, "a", {});
    }
    world.step();
    EXPECT_EQ(world.particles().size(), born + 100);
}

TEST(Variety, AnIrregularStreamKeepsEachBirthInItsOwnGapAtAnyTickRate) {
    const Effect effect = emitter("rate = 200\nirregularity = 0.8\nlife = 9");
    const auto particles = after(effect, 300);
    ASSERT_EQ(particles.size(), 1000U);
    const Spread late =
        spread_of(particles, [](const Particle& p) { return (5 - p.age) * 200 - static_cast<float>(p.id); });
    EXPECT_NEAR(late.low, 0, 0.01);
    EXPECT_NEAR(late.high, 0.8, 0.01);
    EXPECT_NEAR(late.deviation, 0.8 / std::sqrt(12), 0.02);
    const auto coarse = after(effect, 35, {}, {.tick_rate = 7});
    for (std::size_t i = 0; i < particles.size(); ++i) {
        ASSERT_NEAR(coarse.at(i).age, particles[i].age, 1e-4);
    }
    // No birth is lost or doubled where cycles meet.
    EXPECT_NEAR(
        static_cast<double>(
            after(emitter("rate = 200\nirregularity = 1\nlife = 9\nduration = 0.0333\nloop = true"), 300).size()),
        1000, 1);
}

TEST(Variety, APauseComesBetweenCyclesAndADelayBeforeTheFirst) {
    const auto particles =
        after(emitter("rate = 10\ndelay = 0.5\nduration = 0.2\nloop = true\npause = 0.7\nlife = 9"), 150);
    const std::vector<double> births = {0.5, 0.6, 1.4, 1.5, 2.3, 2.4};
    ASSERT_EQ(particles.size(), births.size());
    for (std::size_t i = 0; i < births.size(); ++i) {
        EXPECT_NEAR(2.5 - particles[i].age, births[i], 1e-4);
    }
}

TEST(Variety, PerCycleSharesOnlyTheNamedDrawsAmongACyclesBirths) {
    const auto particles = after(emitter(R"(
        bursts = [{ count = 5 }]
        duration = 0.1
        loop = true
        per_cycle = ["life", "shape", "color"]
        life = [5, 9]
        shape = { type = "box", width = 100, height = 100 }
        color = { between = ["#000", "#fff"] }
        alpha = [0, 1])"),
                                 60);
    ASSERT_EQ(particles.size(), 50U);
    for (std::size_t i = 1; i < particles.size(); ++i) {
        const Particle& a = particles[i - 1];
        const Particle& b = particles[i];
        const bool share = i % 5 != 0;
        EXPECT_EQ(std::tuple(a.life == b.life, a.position == b.position, a.r == b.r, a.a == b.a),
                  std::tuple(share, share, share, false));
    }
    EXPECT_NE(error_of("per_cycle = [\"lief\"]").find("did you mean \"life\""), std::string::npos);
}

TEST(Variety, AHeadStartGivesTheAgeAndPlaceOfAnEarlierBirth) {
    const std::string keys =
        "speed = 50\ndirection = 0\ngravity = { y = 30 }\ndrag = 0.7\nspin = 20\nalpha = { from = 1, to = 0 }\n";
    const Particle ahead = after(single(keys + "head_start = 2"), 30).at(0);
    const Particle plain = after(single(keys), 150).at(0);
    EXPECT_TRUE(is_near(ahead.position, point(plain.position), 1e-3));
    EXPECT_NEAR(ahead.age, 2.5, 1e-5);
    EXPECT_NEAR(ahead.rotation, 50, 1e-3);
    EXPECT_NEAR(ahead.a, 0.75, 1e-5);
    EXPECT_TRUE(after(single("head_start = 11"), 1).empty());
}

TEST(Variety, CurveTimeRunsEveryParticlesCurvesAtOnePaceButNotItsHoming) {
    const Effect effect = emitter("bursts = [{ count = 9 }]\nlife = [2, 9]\ncurve_time = 1\n"
                                  "alpha = { from = 1, to = 0.2 }\ndrift = { x = { from = 0, to = 10 } }");
    for (const auto& [ticks, alpha, x] : {std::tuple(30, 0.6, 1.25), std::tuple(90, 0.2, 10.0)}) {
        ASSERT_EQ(after(effect, ticks).size(), 9U);
        for (const Particle& p : after(effect, ticks)) {
            EXPECT_NEAR(p.a, alpha, 1e-5);
            EXPECT_NEAR(p.position.x, x, 1e-3);
        }
    }
    EXPECT_NEAR(after(single("curve_time = 1\nhoming = { offset = { x = 100 } }"), 300).at(0).position.x, 25, 0.01);
}

TEST(Variety, AShapeTurnsWithItsOutwardDirection) {
    const std::string keys =
        "shape = { type = \"points\", points = [{ x = 10 }], rotation = 30 }\noutward = true\nspeed = 6";
    EXPECT_TRUE(is_near(after(single(keys), 60).at(0).position, polar(16, 30), 1e-3));
    EXPECT_TRUE(is_near(after(single("orbit = { radius = -5, phase = 90 }"), 1).at(0).position, {0, -5}, 1e-4));
}

TEST(Variety, ASpriteCanKeepTheAngleOfItsLaunch) {
    const std::string keys =
        "draw = \"square\"\nalign = 'launch'\ndirection = 40\nrotation = 5\ngravity = { y = 500 }\n";
    for (const char* speed : {"speed = 0", "speed = 90"}) {
        EXPECT_NEAR(after(single(keys + speed), 30).at(0).rotation, 45, 0.01);
        EXPECT_NEAR(after(single(keys + speed), 30, {.rotation = 20}).at(0).rotation, 65, 0.01);
    }
}

TEST(Variety, SpritesComeInTurnAtTheirOwnSizesOrAllAtOne) {
    const Resources resources = {
        .images = {{"wide", {4, 2, std::vector<Color>(8)}}, {"tall", {1, 3, std::vector<Color>(3)}}}};
    const std::string keys =
        "rate = 600\ndraw = \"sprite\"\nsprite = { in_turn = [\"wide\", \"tall\", \"tall\"] }\nsize = 8\n";
    const auto own = after(emitter(keys, "", resources), 3);
    const Effect equal = emitter(keys + "equal_frames = true", "", resources);
    ASSERT_EQ(own.size(), 30U);
    for (const Particle& p : own) {
        EXPECT_EQ(std::pair(p.width, p.height), p.id % 3 == 0 ? std::pair(8.0F, 4.0F) : std::pair(2.0F, 6.0F));
    }
    for (const Particle& p : after(equal, 3)) {
        EXPECT_EQ(std::pair(p.width, p.height), std::pair(8.0F, p.id % 3 == 0 ? 4.0F : 24.0F));
    }
    World world;
    const Instance instance = world.play(equal);
    world.step();
    EXPECT_GE(world.bounds(instance).value_or(Bounds{}).max.y, 12);
}

TEST(Variety, LongSettingsAreWrittenOnShortLines) {
    const EffectDef def = {.emitters = {{.name = std::string(200, ',') + "\"[",
                                         .gravity = {curve(std::vector(99, 0.125)), 3},
                                         .color = gradient(std::vector<Swatch>(40, white))}}};
    const std::string text = to_toml(def);
    EXPECT_TRUE(parse_effect(text).value() == def) << text;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        EXPECT_TRUE(line.size() <= 120 || line.starts_with("name")) << line;
    }
}

} // namespace
} // namespace motes::test
