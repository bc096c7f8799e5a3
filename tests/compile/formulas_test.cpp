// What formulas mean in an effect, against closed forms.
#include "compile/program.hpp"
#include "support/support.hpp"

namespace motes::test {
namespace {

double x_for(const std::string& text, const std::string& preamble = "") {
    return after(single("offset.x = '''" + text + "'''", preamble), 1).at(0).position.x;
}

const detail::Emitter& compiled(const Effect& effect) {
    return detail::EffectAccess::program(effect)->emitters.at(0);
}

TEST(Formulas, OperatorsHaveTheUsualPrecedence) {
    const std::map<std::string, double> cases = {{"2 + 3 * 4", 14},
                                                 {"10 - 4 - 3", 3},
                                                 {"24 / 4 / 2", 3},
                                                 {"-2 * -3", 6},
                                                 {"-1 % 10", 9},
                                                 {"7 % -4", -1},
                                                 {"1 + 1 == 2", 1},
                                                 {"not 1 > 2", 1},
                                                 {"1 or 0 and 0", 1},
                                                 {"0 ? 1 : 0 ? 2 : 3", 3},
                                                 {"1 ? 0 ? 4 : 5 : 6", 5},
                                                 {"2 and 3", 1},
                                                 {"round(-2.5)", -2},
                                                 {"atan2(1, 0)", 90},
                                                 {"pow(10, 6)", 1e6},
                                                 {"pow(-2, 3)", -8},
                                                 {"1 +\n  2 # three", 3},
                                                 {"6 \xC3\x97 7 \xE2\x88\x92\xC2\xA0"
                                                  "2",
                                                  40},
                                                 {"sin(90\xC2\xB0)", 1},
                                                 {"50", 50}};
    for (const auto& [text, value] : cases) {
        EXPECT_EQ(x_for(text), value) << text;
        EXPECT_EQ(x_for("index + (" + text + "\n)"), value) << text;
    }
}

TEST(Formulas, WhatHasNoAnswerIsZeroAndWhatIsHugeIsKeptInRange) {
    for (const std::string zero : {"0", "index", "$zero"}) {
        const auto with_zero = [&](std::string text) {
            return x_for(text.replace(text.find('Z'), 1, zero), "params = { zero = 0 }");
        };
        for (const char* const text :
             {"1 / Z", "0 / Z", "5 % Z", "sqrt(Z - 1)", "log(Z)", "log(Z - 1)", "pow(Z, -1)", "pow(Z - 2, 0.5)"}) {
            EXPECT_EQ(with_zero(text), 0) << text;
        }
        EXPECT_EQ(with_zero("exp(1000 + Z)"), 1e9);
        EXPECT_EQ(with_zero("1 / (1 + exp(1000 + Z))"), 0);
        EXPECT_EQ(with_zero("min(pow(1e9, 1e9 + Z), 5)"), 5);
    }
    EXPECT_EQ(after(single("draw = 'square'\nsize = 'index - 5'"), 1).at(0).width, 0);
    const Particle runaway = after(single("speed = 1\nupdate = 'vx = vx * vx + 9; x *= 9'"), 200).at(0);
    EXPECT_TRUE(std::isfinite(runaway.position.x));
}

TEST(Formulas, AddingZeroOrMultiplyingByOneChangesNothing) {
    for (const char* const name : {"life", "$ten", "k", "random(10, 10)"}) {
        for (const std::string form : {"@ + 0", "0 + @", "@ + zero", "@ * 1", "@ - 0", "0 * index + @"}) {
            const std::string text = std::string(form).replace(form.find('@'), 1, name);
            const Effect effect =
                single("let = { zero = 0, k = 'index + 10' }\noffset.x = '" + text + "'", "params.ten = 10");
            EXPECT_EQ(after(effect, 1).at(0).position.x, 10) << text;
        }
    }
    EXPECT_EQ(x_for("round(index + 9999999)"), 9999999);
}

TEST(Formulas, TheySeeWhatTheGameGivesAParticle) {
    World world;
    const Instance instance = world.play(emitter("name = 'e'\nlet = { x0 = 'x', v0 = 'speed', span = 'life' }\nspeed = "
                                                 "'2 * x'\nlife = 9\noffset.x = 1\ndraw = 'square'\n"
                                                 "size = 'x0 + span'\nheight = 'v0'"),
                                         {.position = {10, 0}, .keep_alive = true});
    world.emit_particle(instance, "e", {.position = Vec2{40, 0}, .life = 3});
    world.emit_particle(instance, "e", {.velocity = Vec2{3, 4}});
    run(world, 2);
    const std::vector<Particle> both = world.particles();
    EXPECT_NEAR(both.at(0).width, 33, 1e-4);
    EXPECT_NEAR(both.at(0).height, 60, 1e-4);
    EXPECT_NEAR(both.at(1).width, 10, 1e-4);
    EXPECT_NEAR(both.at(1).height, 5, 1e-4);
}

TEST(Formulas, TheLongestDeclaredNameIsTaken) {
    const std::string params = "params = { fade = 10, fade-time = 3, v = { x = 1, y = 2 } }";
    EXPECT_EQ(x_for("$fade-time", params), 3);
    EXPECT_EQ(x_for("$fade-time-1", params), 2);
    EXPECT_EQ(x_for("$fade-2", params), 8);
    EXPECT_EQ(x_for("$fade-2 * 3", params), 4);
    EXPECT_EQ(x_for("$fade - time", params), 10);
    EXPECT_EQ(x_for("$fade-index+$v.y", params), 12);
    EXPECT_EQ(x_for("$fade>1", params), 1);
}

TEST(Formulas, ARoseFollowsItsEquation) {
    const Effect rose = emitter(R"x(bursts = [{ count = 360 }]
        let = { r = "$radius * cos(3 * a)", a = "180 * index / count" }
        offset = { x = "r * cos(a)", y = "r * sin(a)" })x",
                                "params = { radius = 60 }");
    const std::vector<Particle> petals = after(rose, 1, {.position = {5, 7}, .params = {{"radius", 80}}});
    ASSERT_EQ(petals.size(), 360U);
    for (const Particle& it : petals) {
        const double a = it.id / 2.0;
        EXPECT_TRUE(is_near(it.position, Complex(5, 7) + polar(80 * polar(1, 3 * a).real(), a), 1e-3));
    }
}

TEST(Formulas, OneStandsWhereverANumberDoes) {
    const Effect effect = effect_from(R"x(scale = "$n - 1"
        params = { n = "12 / 4" }
        [[emitter]]
        bursts = [{ count = "$n * 2 + 1", time = "1 / 60" }]
        max_particles = "2 * 3"
        life = ["$n + 1", "1 + $n"]
        offset.x = { pick = ["index + 1", "1 + index"] }
        draw = "square"
        size = { curve = [[0, 0], ["1 / 2", "$n + index"], [1, 0]], over = "index / 8" }
        height = { from = "$n + 1", to = "index - 0", scale = "2 + 0" })x");
    const std::vector<Particle> particles = after(effect, 61);
    ASSERT_EQ(particles.size(), 6U);
    for (const Particle& it : particles) {
        const double index = it.id;
        EXPECT_NEAR(it.life, 4, 1e-6);
        EXPECT_NEAR(it.position.x, 2 * (index + 1), 1e-5);
        EXPECT_NEAR(it.width, 2 * (3 + index) * (1 - std::abs(index / 4 - 1)), 1e-4);
        EXPECT_NEAR(it.height, 2 * 2 * (4 + (index - 4) / 4), 1e-4);
    }
}

TEST(Formulas, SizeAndColourFollowSpeedAtAnyPlaceAndScale) {
    const Effect effect = single(R"x(speed = 300
        direction = 0
        drag = 1
        draw = "square"
        size = "lerp(6, 2, t) + speed / 100"
        height = "x / 10"
        color = { gradient = ["#000000", "#ffffff"], over = "speed / 300" })x");
    for (const float scale : {1.0F, 2.5F}) {
        const Particle it = after(effect, 60, {.position = {900, -40}, .scale = scale}).at(0);
        EXPECT_NEAR(it.width / scale, 5.6 + 3 / std::numbers::e, 1e-3);
        EXPECT_NEAR(it.height / scale, 30 * (1 - 1 / std::numbers::e), 1e-2);
        EXPECT_NEAR(it.r, 1 / std::numbers::e, 1e-3);
    }
}

TEST(Formulas, EachRandomIsDrawnOnceForEachParticleAndEachPlace) {
    const Effect effect = emitter(R"x(bursts = [{ count = 4000 }]
        life = 9
        let = { shared = "random(2, 8)" }
        offset = { x = "random(0, 1) - random(0, 1)", y = "shared" }
        draw = "square"
        size = "random(2, 8) + 0 * t"
        height = "shared")x");
    const std::vector<Particle> early = after(effect, 1);
    const std::vector<Particle> late = after(effect, 40);
    for (std::size_t i = 0; i < early.size(); ++i) {
        ASSERT_EQ(early[i].width, late[i].width);
        ASSERT_EQ(late[i].height, late[i].position.y);
    }
    EXPECT_NEAR(spread_of(late, [](const Particle& it) { return it.position.x; }).deviation, std::sqrt(1 / 6.0), 0.02);
    EXPECT_NEAR(spread_of(late, [](const Particle& it) { return it.width - it.height; }).deviation, std::sqrt(6.0),
                0.1);
}

TEST(Formulas, NoiseIsSmoothAndEachInstanceHasItsOwn) {
    const Effect effect =
        emitter("bursts = [{ count = 4000 }]\noffset = { x = 'noise(index / 20)', y = 'noise(index, 3, 5)' }");
    const std::vector<Particle> one = after(effect, 1, {.seed = 1});
    for (std::size_t i = 1; i < one.size(); ++i) {
        ASSERT_LE(std::abs(one[i].position.x - one[i - 1].position.x), 2 * 1.5 / 20);
    }
    const Spread at_whole_numbers = spread_of(one, [](const Particle& it) { return it.position.y; });
    EXPECT_NEAR(at_whole_numbers.deviation, 1 / std::sqrt(3.0), 0.02);
    EXPECT_TRUE(at_whole_numbers.low >= -1 && at_whole_numbers.high <= 1);
    EXPECT_NE(after(effect, 1, {.seed = 2})[9].position.y, one[9].position.y);
    EXPECT_EQ(after(effect, 1, {.seed = 1})[9].position.y, one[9].position.y);
}

TEST(Formulas, ALetKeepsItsBirthWhileAKeyFollowsTheParameter) {
    World world;
    const Instance instance = world.play(
        single("let = { then = '$n + 1' }\ndraw = 'square'\nsize = 'then'\nheight = '$n + 1'", "params = { n = 2 }"));
    run(world, 2);
    world.set_param(instance, "n", 9);
    run(world, 2);
    EXPECT_EQ(world.particles().at(0).width, 3);
    EXPECT_EQ(world.particles().at(0).height, 10);
}

TEST(Formulas, IndexCountAndTimeAreThoseOfTheBirth) {
    const Effect effect = emitter(R"x(rate = 7
        life = 9
        prewarm = 1
        let = { born = "time", x0 = "x" }
        offset = { x = "index", y = "count" }
        draw = "square"
        size = "born + 1"
        height = "time + x0")x");
    const std::vector<Particle> stream = after(effect, 30);
    ASSERT_EQ(stream.size(), 11U);
    for (const Particle& it : stream) {
        EXPECT_EQ(it.position, (Vec2{static_cast<float>(it.id), 1}));
        EXPECT_NEAR(it.width, it.id / 7.0, 1e-5);
        EXPECT_NEAR(it.height, 0.5 + it.id, 1e-5);
    }
    const std::vector<Particle> bursts = after(
        emitter("bursts = [{ count = '2 + floor(time)', every = 1 }]\nlife = 9\noffset = { x = 'index', y = 'count' }"),
        70);
    ASSERT_EQ(bursts.size(), 5U);
    EXPECT_EQ(bursts[1].position, (Vec2{1, 2}));
    EXPECT_EQ(bursts[2].position, (Vec2{0, 3}));
}

TEST(Formulas, ASprinklerTurnsButWhatItThrewGoesStraight) {
    for (const std::string speed : {"100", "'100 + 0 * t'"}) {
        for (const Particle& it :
             after(emitter("rate = 10\nlife = 5\ndirection = '90 * time'\nspeed = " + speed), 120)) {
            EXPECT_TRUE(is_near(it.position, polar(100 * it.age, 9.0 * it.id), 0.02)) << speed;
        }
    }
}

TEST(Formulas, ALetThatIsPerCycleCanSetBothTheCountAndTheParticles) {
    const Effect effect = emitter(
        "let = { n = 'floor(random(2, 30))' }\nper_cycle = ['let.n']\nbursts = [{ count = 'n' }]\noffset.x = 'n'");
    std::set<std::size_t> sizes;
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
        const std::vector<Particle> particles = after(effect, 1, {.seed = seed});
        sizes.insert(particles.size());
        EXPECT_EQ(particles.back().position.x, static_cast<float>(particles.size()));
    }
    EXPECT_GT(sizes.size(), 3U);
}

TEST(Formulas, ARateThatReadsTheTimeGivesItsIntegralAtAnyTickRate) {
    const Effect swelling = emitter("rate = '100 + 100 * sin(90 * time)'\nlife = 99");
    for (const int rate : {7, 60, 144}) {
        EXPECT_NEAR(static_cast<double>(after(swelling, 2 * rate, {}, {.tick_rate = double{1} * rate}).size()),
                    200 + 400 / std::numbers::pi, 1);
    }
    World world;
    world.play(emitter("rate = 'time < 0.5 ? 100 : 0'\nlife = 0.25"));
    run(world, 50);
    EXPECT_EQ(world.stats().births, 50U);
    EXPECT_EQ(world.stats().instances, 0U);
}

const char* const history_effect = R"x([[emitter]]
    rate = "40 + 30 * sin(100 * time)"
    life = "0.5 + 0.3 * noise(index)"
    let = { a = "137.5 * index", k = 0 }
    speed = 40
    direction = "a + 20 * time"
    update = "k += dt; vx += 50 * sin(200 * time + a) * dt; life = k > 0.7 ? 0 : life"
    draw = "circle"
    size = "2 + 3 * k + sin(a)"
    spawn = [{ on = "death", emitter = "child" }]
    [[emitter]]
    name = "child"
    life = "parent.k / 2"
    drift.x = "parent.size")x";

TEST(Formulas, SeekingAndRollbackGiveWhatPlayingDoes) {
    const Effect effect = effect_from(history_effect);
    World played;
    played.play(effect, {.seed = 4});
    run(played, 200);
    Snapshot snapshot;
    played.save(snapshot);
    run(played, 100);
    const std::uint64_t hash = played.hash();
    played.restore(snapshot);
    run(played, 100);
    EXPECT_EQ(played.hash(), hash);

    World sought;
    sought.seek(sought.play(effect, {.seed = 4}), 5);
    const std::vector<Particle> wanted = played.particles();
    const std::vector<Particle> found = sought.particles();
    ASSERT_EQ(found.size(), wanted.size());
    ASSERT_GT(found.size(), 30U);
    for (std::size_t i = 0; i < found.size(); ++i) {
        EXPECT_EQ(found[i].position, wanted[i].position);
        EXPECT_EQ(found[i].width, wanted[i].width);
    }
}

TEST(Formulas, ASeekIsRightWhereUpdateLengthensLives) {
    const Effect effect = emitter("rate = 10\nlife = 0.1\nupdate = 'life = age < 3 ? age + 0.1 : life'");
    World sought;
    sought.seek(sought.play(effect), 5);
    EXPECT_EQ(sought.stats().particles, after(effect, 300).size());
    EXPECT_NEAR(static_cast<double>(sought.stats().particles), 31, 1);
}

TEST(Formulas, AnEffectThatReadsTheTimeRepeatsWithItsPeriod) {
    World world;
    world.play(effect_from(history_effect), {.period_ticks = 100});
    run(world, 333);
    const std::vector<Particle> first = world.particles();
    run(world, 100);
    const std::vector<Particle> second = world.particles();
    ASSERT_EQ(second.size(), first.size());
    ASSERT_GT(first.size(), 20U);
    for (std::size_t i = 0; i < first.size(); ++i) {
        EXPECT_EQ(second[i].position, first[i].position);
    }
}

TEST(Formulas, WhatTheyCarryOrEnlargeIntoViewIsNotCulled) {
    for (const char* const keys :
         {"update = 'x = 3000'", "offset.x = '3000 + index'", "drift.x = 'age > 0.1 ? (3000 - x) * 30 : 0'",
          "let = { k = 0 }\nupdate = 'k += 90'\ndrift.x = '(min(k, 3000) - x) * 30'",
          "draw = 'square'\nsize = 'time * 4000'\noffset.x = 1200"}) {
        World world;
        world.play(single(keys));
        run(world, 60);
        EXPECT_FALSE(lit(picture(world, {.center = {3000, 0}, .width = 16, .height = 16})).empty()) << keys;
    }
}

TEST(Formulas, BoundsAreTightWhereSizeFollowsSpeed) {
    World world;
    const Instance instance = world.play(single("speed = 60\ndirection = 0\ndraw = 'circle'\nsize = 'speed / 6'"));
    run(world, 60);
    const Bounds box = world.bounds(instance).value_or(Bounds());
    EXPECT_TRUE(box.max.y >= 5 && box.max.y < 8) << box.max.y;
}

TEST(Formulas, EachPartIsWorkedOutNoMoreOftenThanItMustBe) {
    using detail::Op;
    const Effect effect =
        single("draw = 'square'\nsize = 'sqrt(4) * log($n) * exp(random(0, 1)) * t + pow(index, 1.5) * cos(t)'\n"
               "height = 'exp(random(1, 2)) + t'",
               "params = { n = 2 }");
    const auto rates_of = [](const detail::Routine& routine, Op op) {
        std::multiset<detail::Rate> rates;
        for (const detail::Instruction& it : routine.instructions) {
            if (it.op == op && !it.is_for_own_sizes) {
                rates.insert(it.rate);
            }
        }
        return rates;
    };
    using Rates = std::multiset<detail::Rate>;
    const detail::Emitter& it = compiled(effect);
    EXPECT_EQ(rates_of(it.look, Op::sqrt), Rates());
    EXPECT_EQ(rates_of(it.look, Op::log), Rates{detail::Rate::run});
    EXPECT_EQ(rates_of(it.look, Op::exp), Rates());
    EXPECT_EQ(rates_of(it.look, Op::pow), Rates());
    EXPECT_EQ(rates_of(it.birth, Op::pow), Rates{detail::Rate::particle});
    EXPECT_EQ(rates_of(it.look, Op::cos), Rates{detail::Rate::particle});
    EXPECT_EQ(
        compiled(
            single("let = { k = 'random(2, 4)', a = '3 * index' }\noffset.x = 'a'\ndraw = 'square'\nsize = 'k * t'"))
            .columns,
        compiled(single("draw = 'square'")).columns);
}

TEST(Formulas, AReloadKeepsLetsAndShowsNewFormulasAtOnce) {
    const auto version = [](const std::string& more) {
        return emitter("bursts = [{ count = 5 }]\nlife = 9\ndraw = 'square'\nupdate = 'steps += 1'\n" + more);
    };
    const Effect before = version("let = { steps = 0 }\nsize = 'steps'");
    World world;
    world.play(before);
    run(world, 10);
    world.replace(before, version("let = { fresh = 'index + 1', steps = 0 }\nsize = 'steps + fresh'\nheight = "
                                  "'exp(log(count) + index) + 0 * t'"));
    run(world, 1);
    ASSERT_EQ(world.particles().size(), 5U);
    for (const Particle& it : world.particles()) {
        EXPECT_EQ(it.width, 12.0F + static_cast<float>(it.id));
        EXPECT_NEAR(it.height, 5 * std::exp(it.id), 1e-3);
    }
}

TEST(Formulas, BirthsInheritTheMotionOfAShapeThatGrows) {
    const std::string keys = "rate = 600\nlife = 9\nduration = 2\ninherit_velocity = 1\n";
    const std::string ring = keys + "shape.type = 'ring'\nshape.radius = ";
    for (const std::string radius :
         {"'$r'", "'1 * $r + 0'", "'20 + 30 * time'", "{ from = 20, to = 80, over = 'emitter' }"}) {
        World world;
        const Instance instance = world.play(emitter(ring + radius, "params = { r = 20 }"), {.scale = 2});
        for (int tick = 1; tick <= 60; ++tick) {
            world.set_param(instance, "r", 20 + tick / 2.0);
            world.advance(1 / 60.0);
        }
        const Particle newest = world.particles().back();
        EXPECT_TRUE(is_near(newest.velocity, point(newest.position) / std::abs(point(newest.position)) * 60.0, 0.5))
            << radius;
    }
    for (const Particle& it : after(emitter(keys + "offset.x = 'time < 0.25 ? 0 : 500'"), 30)) {
        ASSERT_EQ(it.velocity, Vec2()); // A jump is no speed.
    }
}

} // namespace
} // namespace motes::test
