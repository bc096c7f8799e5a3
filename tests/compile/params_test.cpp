// Multiples and shades of parameters, and the scale of a whole effect.
#include "support/support.hpp"

namespace motes::test {
namespace {

const std::string params = "[params]\nn = 4\nwind = { x = 3, y = -1 }\ntint = '#ff400080'\nlong-name = 2\n";

TEST(Params, AMultipleHoldsWhereverAParameterCanStand) {
    World world;
    const Instance dot =
        world.play(single("draw = 'square'\nsize = '$n * 2.5'\nheight = { from = '3*$n', to = '$n * 5e-1' }\n"
                          "drift = '$wind * -2'\noffset = { x = '$wind.y * 10' }\n"
                          "rotation = { pick = [' $long-name*20 '] }\nlife = '$n * 0.5'",
                          params));
    run(world, 30);
    Particle it = world.particles().at(0);
    EXPECT_EQ(it.width, 10);
    EXPECT_NEAR(it.height, 9.5, 1e-4);
    EXPECT_NEAR(it.rotation, 40, 1e-4);
    EXPECT_TRUE(is_near(it.position, {-10 - 3, 1}, 1e-4));
    world.set_param(dot, "n", 2.0);
    EXPECT_EQ(world.particles().at(0).width, 5);
}

TEST(Params, AShadeIsAMixWithWhiteOrBlackThatKeepsAlpha) {
    const auto expect_color = [](const std::string& color, std::array<double, 3> rgb, const PlayOptions& options = {}) {
        const Particle it = after(single("life = 1\ncolor = " + color, params), 30, options).at(0);
        EXPECT_NEAR(it.r, rgb[0], 1e-5) << color;
        EXPECT_NEAR(it.g, rgb[1], 1e-5) << color;
        EXPECT_NEAR(it.b, rgb[2], 1e-5) << color;
        EXPECT_NEAR(it.a, 128 / 255.0, 1e-5) << color;
    };
    const double green = 64 / 255.0;
    expect_color("'$tint + 40%'", {1, 0.4 + 0.6 * green, 0.4});
    expect_color("'$tint-12.5 %'", {0.875, 0.875 * green, 0});
    expect_color("{ gradient = ['$tint + 100%', '$tint - 100%'] }", {0.5, 0.5, 0.5});
    expect_color("{ steps = ['#000', '$tint - 50%', '#000'] }", {0, 0, 0.5},
                 {.params = {{"tint", Color{0, 0, 255, 128}}}});
}

TEST(Params, CodeSpellsThemAsFilesDo) {
    const EffectDef def = {.params = {{"n", 4.0}, {"tint", white}},
                           .emitters = {{.life = range(param("n") * 0.1, param("n")), .color = shade("tint", -0.07)}}};
    const std::string text = to_toml(def);
    EXPECT_TRUE(text.ends_with("life = [\"$n * 0.1\", \"$n\"]\ncolor = \"$tint - 7%\"\n")) << text;
    EXPECT_TRUE(parse_effect(text).value() == def);
}

TEST(Params, WhatIsNeitherAMultipleNorAFormulaIsRefused) {
    for (const auto& [line, hint] : std::map<std::string, std::string>{{"life = '$n * 0,5'", "follow a point"},
                                                                       {"life = '$n * '", "at the end"},
                                                                       {"life = '$n * 50%'", "write 0.5"},
                                                                       {"life = '$n * nan'", "unknown name"},
                                                                       {"life = '$n * 1e30'", "at most 1000000000"},
                                                                       {"alpha = '$n * 0.3'", "at most 1"},
                                                                       {"life = '$n * -1'", "at least 0"},
                                                                       {"color = '$tint * 0.5'", "lighter or darker"},
                                                                       {"color = '$tint + 40'", "lighter or darker"},
                                                                       {"color = '$tint 40%'", "lighter or darker"},
                                                                       {"color = '$tint + -40%'", "lighter or darker"},
                                                                       {"color = '$tint + 140%'", "at most 100%"},
                                                                       {"color = '$n + 10%'", "is a number"},
                                                                       {"drift = '$n * 2'", "\"n\""}}) {
        const Result<EffectDef> result = parse_effect((params + "[[emitter]]\n").append(line));
        EXPECT_FALSE(result) << line;
        EXPECT_NE(to_string(result.diagnostics()).find(hint), std::string::npos) << to_string(result.diagnostics());
    }
}

TEST(EffectScale, IsTheSameAsAScaleThatTheGameGives) {
    const std::string keys = "rate = 50\nspeed = [9, 40]\ngravity = { y = 30 }\ndraw = 'circle'\nsize = 3\n"
                             "wrap = { width = 20 }\nshape = { type = 'disc', radius = 9 }";
    World own;
    World given;
    const Instance a = own.play(emitter(keys, "scale = '$n * 0.5'\n" + params), {.scale = 1.5F});
    const Instance b = given.play(emitter(keys), {.scale = 3});
    const auto expect_same = [&] {
        run(own, 20);
        run(given, 20);
        const Image image = picture(own, {.width = 200, .height = 200});
        EXPECT_GT(lit(image).size(), 50U);
        EXPECT_TRUE(image.pixels == picture(given, {.width = 200, .height = 200}).pixels);
    };
    expect_same();
    own.set_param(a, "n", 2.0);
    given.set_scale(b, 1.5F);
    expect_same();
    own.set_scale(a, 2);
    given.set_scale(b, 2);
    expect_same();
}

TEST(EffectScale, ARangeIsDrawnForEachInstanceAndAReloadChangesIt) {
    const Effect effect = emitter("bursts = [{ count = 2 }]\ndraw = 'square'", "scale = [2, 4]");
    World world;
    for (int i = 0; i < 300; ++i) {
        world.play(effect);
    }
    world.step();
    const std::vector<Particle> all = world.particles();
    const Spread widths = spread_of(all, [](const Particle& it) { return it.width; });
    EXPECT_TRUE(widths.low >= 2 && widths.high <= 4 && all[0].width == all[1].width);
    EXPECT_NEAR(widths.deviation, 2 / std::sqrt(12), 0.06);

    world.replace(effect, single("draw = 'square'", "scale = 7"));
    world.step();
    EXPECT_EQ(world.particles().at(0).width, 7);
    EXPECT_FALSE(parse_effect("scale = -1\n[[emitter]]"));
    EXPECT_FALSE(parse_effect("scale = { curve = [1, 2] }\n[[emitter]]"));
}

} // namespace
} // namespace motes::test
