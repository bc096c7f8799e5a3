// Beams, blades and frames that a formula chooses.
#include "support/support.hpp"

namespace motes::test {
namespace {

Effect formula_example(const std::string& name) {
    return load_effect(MOTES_SOURCE_DIR "/examples/formulas/" + name + ".toml").value();
}

// Both ends of each rung of a ribbon, in the world.
std::vector<std::pair<Complex, Complex>> rungs_in(const World& world, const View& view) {
    std::vector<std::pair<Complex, Complex>> rungs;
    const DrawList list = list_of(world, view);
    for (const Batch& batch : list.batches()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            rungs.emplace_back(Complex(batch.x[i], batch.y[i]) + point(batch.camera),
                               Complex(batch.tail_x[i], batch.tail_y[i]) + point(batch.camera));
        }
    }
    return rungs;
}

TEST(Beams, TheEndsAreDrawnWhereTheGameLastPutThemEvenBetweenTicks) {
    World world;
    world.set_quality(0.3F);
    const Instance bolt = world.play(formula_example("bolt"), {.position = {9, 9}, .scale = 2});
    for (int frame = 1; frame < 40; ++frame) {
        world.advance(1 / 144.0);
        const Complex from = polar(5000, frame * 20.0);
        const Complex to = from + polar(150, frame * 7.0);
        const auto vector = [](Complex at) {
            return Vec2{static_cast<float>(at.real()), static_cast<float>(at.imag())};
        };
        world.set_param(bolt, "from", vector(from));
        world.set_param(bolt, "to", vector(to));
        const auto rungs = rungs_in(world, {.center = vector(from), .width = 100, .height = 100});
        if (frame > 3) {
            ASSERT_EQ(rungs.size(), 33U);
            EXPECT_LT(std::abs((rungs.front().first + rungs.front().second) / 2.0 - from), 0.01);
            EXPECT_LT(std::abs((rungs.back().first + rungs.back().second) / 2.0 - to), 0.01);
        }
    }
}

TEST(Beams, AcrossMakesAnArcThatAShiftOfOriginLeavesInPlace) {
    World world;
    world.play(emitter("bursts = [{ count = 5 }]\nlife = 9\nbeam = { to = '$to', across = 10 }",
                       "params = { to = { x = 120, y = 20 } }"),
               {.position = {20, 20}});
    run(world, 2);
    world.shift_origin({1000, 0});
    run(world, 1);
    ASSERT_EQ(world.particles().size(), 5U);
    for (const Particle& it : world.particles()) {
        const double u = it.id / 4.0;
        EXPECT_TRUE(is_near(it.position, {-980 + 100 * u, 20 + 40 * u * (1 - u)}, 1e-3));
    }
    const Particle tip = after(emitter("bursts = [{ count = 2 }]\nspace = 'local'\nbeam = { to = { x = 10 } }"), 1,
                               {.position = {5, 0}, .rotation = 90, .scale = 3})
                             .at(1);
    EXPECT_TRUE(is_near(tip.position, {5, 30}, 1e-4));
}

TEST(Beams, ParticlesThatShareOnePlaceAreAllDrawn) {
    const World world = with(emitter("bursts = [{ count = 99 }]\nbeam = { to = { x = 8 }, along = 0.5 }"));
    const DrawList list = list_of(world, {.center = {4, 0}, .width = 2, .height = 2});
    EXPECT_EQ(list.batches()[0].size(), 99U);
}

TEST(Beams, ChildrenAreBornAlongIt) {
    const Effect effect = emitter("bursts = [{ count = 1 }]\nbeam = { to = { x = 200, y = 100 }, along = 't' }\n"
                                  "spawn = [{ on = 'path', rate = 8, emitter = '1' }]\n[[emitter]]\nlife = 9");
    const std::vector<Particle> sparks = after(effect, 70, {.position = {100, 100}});
    ASSERT_EQ(sparks.size(), 8U);
    for (std::size_t i = 0; i < sparks.size(); ++i) {
        EXPECT_TRUE(is_near(sparks[i].position, {100 + 12.5 * static_cast<double>(i), 100}, 0.01));
    }
}

TEST(Blades, ARibbonFillsTheSectorThatASwordHasSwept) {
    World world;
    const Instance sword =
        world.play(emitter("rate = 240\nlife = 9\ndraw = 'ribbon'\nblade = { from = { x = 10 }, to = { x = 40 } }"));
    world.step();
    for (int tick = 1; tick <= 6; ++tick) {
        world.set_rotation(sword, 15.0F * static_cast<float>(tick));
        world.step();
    }
    const View view = {.width = 100, .height = 100};
    const auto rungs = rungs_in(world, view);
    ASSERT_GT(rungs.size(), 24U);
    for (const auto& [one, other] : rungs) {
        const auto [hilt, tip] = std::abs(one) < std::abs(other) ? std::pair(one, other) : std::pair(other, one);
        EXPECT_NEAR(std::abs(tip), 40, 0.01);
        EXPECT_LT(std::abs(hilt - tip / 4.0), 0.01);
    }
    EXPECT_NEAR(std::arg(rungs.back().first), std::numbers::pi / 2, 1e-3);
    EXPECT_NEAR(static_cast<double>(lit(picture(world, view)).size()), std::numbers::pi * (1600 - 100) / 4, 15);
    EXPECT_FALSE(lit(picture(world, {.center = {9, 9}, .width = 2, .height = 2})).empty());
}

TEST(Digits, ADamageNumberShowsItsParameter) {
    const Effect effect = formula_example("damage_number");
    for (const int amount : {0, 7, 9, 10, 99, 100, 999, 1000, 1250, 90807, 100000}) {
        World world;
        world.set_quality(0.25F);
        world.play(effect, {.params = {{"amount", amount}}});
        run(world, 5);
        const DrawList list = list_of(world, {.width = 200, .height = 200});
        std::string shown;
        for (const std::uint32_t frame : list.batches()[0].frame) {
            shown += std::to_string(frame);
        }
        EXPECT_EQ(shown, std::to_string(amount));
    }
}

TEST(Digits, AFrameWrapsOrStopsAndEachFigureIsDifferent) {
    const auto drawn = [](const std::string& flipbook) {
        return lit(picture(with(single("draw = 'sprite'\nsprite = 'digits'\nflipbook = { " + flipbook + " }")),
                           {.width = 16, .height = 16}));
    };
    std::set<Pixels> figures;
    for (int frame = 0; frame < 16; ++frame) {
        figures.insert(drawn("frame = " + std::to_string(frame)));
    }
    EXPECT_EQ(figures.size(), 16U);
    EXPECT_EQ(drawn("frame = 17.9"), drawn("frame = 1"));
    EXPECT_EQ(drawn("frame = -1"), drawn("frame = 15"));
    EXPECT_EQ(drawn("frame = 99, loop = false"), drawn("frame = 15"));
}

} // namespace
} // namespace motes::test
