// The materials that are in an emitter's own marks and frames.
#include "support/support.hpp"

namespace motes::test {
namespace {

constexpr View square_view = {.width = 128, .height = 128};

const Resources greys = [] {
    Image ramp = {256, 4};
    for (int i = 0; i < 1024; ++i) {
        const auto level = static_cast<std::uint8_t>(i % 256);
        ramp.pixels.push_back({level, level, level});
    }
    Image fading = ramp;
    std::transform(ramp.pixels.begin(), ramp.pixels.end(), fading.pixels.begin(), [](Color it) {
        return Color{255, 255, 255, it.r};
    });
    return Resources{.images = {{"ramp", ramp}, {"fading", fading}, {"block", {100, 100, std::vector<Color>(10000)}}}};
}();

Image sprite_picture(const std::string& keys, int ticks = 0, const std::string& preamble = "") {
    World world = with(single("draw = 'sprite'\n" + keys, preamble, greys));
    run(world, ticks);
    return picture(world, {.width = 256, .height = 128});
}

double share_of(const Image& image, Color color) {
    return static_cast<double>(std::count(image.pixels.begin(), image.pixels.end(), color)) / 10000;
}

TEST(Dissolve, TheAmountIsTheShareThatIsGoneAndNothingComesBack) {
    for (const std::string hollow : {"0", "0.7", "-1"}) {
        Pixels before;
        for (const int tenths : {0, 1, 3, 5, 8, 10}) {
            const Image image = sprite_picture("sprite = 'block'\nlife = 1.001\ndissolve.hollow = " + hollow,
                                               std::max(6 * tenths - 1, 0));
            const Pixels left = lit(image);
            EXPECT_NEAR(share_of(image, white), 1 - tenths / 10.0, 0.04) << hollow;
            EXPECT_EQ(static_cast<double>(left.size()) / 10000, share_of(image, white)) << "the edge is hard";
            EXPECT_TRUE(tenths == 0 || std::includes(before.begin(), before.end(), left.begin(), left.end()));
            before = left;
        }
    }
}

TEST(Dissolve, AHollowOpensFromWithinOrBurnsInFromTheRim) {
    const Image hollow = sprite_picture("sprite = 'block'\ndissolve = { amount = 0.4, hollow = 1 }");
    const Image burnt = sprite_picture("sprite = 'block'\ndissolve = { amount = 0.4, hollow = -1 }");
    EXPECT_TRUE(pixel_at(hollow, 0, 0) == black && pixel_at(hollow, 48, 48) == white);
    EXPECT_TRUE(pixel_at(burnt, 0, 0) == white && pixel_at(burnt, 48, 48) == black);
}

TEST(Dissolve, ByAlphaItFollowsTheUsualFormula) {
    for (const double softness : {0.0, 0.4}) {
        const Image image = sprite_picture("sprite = 'fading'\ndissolve = { by = 'alpha', amount = 0.5, softness = " +
                                           std::to_string(softness) + " }");
        for (int level = 0; level < 256; ++level) {
            const double kept = std::clamp((level / 255.0 - 0.5) / std::max(softness, 1e-9) + 0.5, 0.0, 1.0);
            EXPECT_NEAR(pixel_at(image, level - 128, 0).r, level * kept, 1.5) << level;
        }
    }
}

TEST(Dissolve, ByAlphaASolidSpriteWearsAwayFromItsEdge) {
    for (const double amount : {0.25, 0.5, 0.9}) {
        const Image image =
            sprite_picture("sprite = 'block'\ndissolve = { by = 'alpha', amount = " + std::to_string(amount) + " }");
        EXPECT_NEAR(share_of(image, white), 1 - amount, 0.04);
        EXPECT_TRUE(pixel_at(image, 0, 0) == white && pixel_at(image, 48, 48) == black);
    }
}

TEST(Dissolve, TheEdgeHasItsOwnColourAndTheNextParticleCoversIt) {
    const std::string keys =
        "sprite = 'block'\ncolor = '#00f'\ndissolve = { amount = 0.5, edge = 0.2, edge_color = '$hot' }\n";
    const Image image = sprite_picture(keys, 0, "params.hot = '#f00'");
    EXPECT_NEAR(share_of(image, red), 0.2, 0.03);
    EXPECT_NEAR(share_of(image, {0, 0, 255}), 0.4, 0.03);
    const std::string two = "bursts = [{ count = 2 }]\ndraw = 'sprite'\nsprite = 'block'\ndissolve = { amount = 'index "
                            "== 0 ? 0.5 : 0', edge = 0.2, edge_color = '#f00' }\n";
    EXPECT_EQ(share_of(picture(with(emitter(two, "", greys)), square_view), white), 1);
    EXPECT_NEAR(share_of(picture(with(emitter(two + "newest = 'behind'", "", greys)), square_view), red), 0.2, 0.04);
}

TEST(ColorMap, EachShadeTakesItsPlaceOnTheRampTimesTheBrightness) {
    const std::string keys =
        "sprite = 'ramp'\nlife = 1\ncolor_map.colors.gradient = ['#0000ff', '#ff0000']\ncolor_map.brightness = ";
    for (const auto& [brightness, wanted] :
         {std::pair("1", 1.0), {"2", 2.0}, {"{ from = 1, to = 0 }", 0.5}, {"'1 - t'", 0.5}}) {
        const Image image = sprite_picture(keys + brightness, 29);
        for (int level = 0; level < 256; ++level) {
            const Color found = pixel_at(image, level - 128, 0);
            EXPECT_NEAR(found.r, std::min(level * wanted, 255.0), wanted == 0.5 ? 6 : 1) << brightness;
            EXPECT_NEAR(found.r + found.b, 255, 1);
        }
    }
}

TEST(ColorMap, ItCoolsWhileItDissolvesHoweverTheTwoAreWritten) {
    for (const std::string amount : {"{ from = 0, to = 1 }", "'t'"}) {
        const Image image = sprite_picture("sprite = 'block'\nlife = 1\ncolor_map = { colors.steps = ['#00f', '#f00', "
                                           "'#0f0'], brightness = { from = 1, to = 0 } }\ndissolve.amount = " +
                                               amount,
                                           29);
        EXPECT_NEAR(share_of(image, red), 0.5, 0.06) << amount;
        EXPECT_EQ(static_cast<double>(lit(image).size()) / 10000, share_of(image, red));
    }
}

TEST(Materials, PaletteEntriesReachAnIndexedCanvasUnchanged) {
    const std::vector<Color> twins = {black, red, red, red};
    Canvas canvas =
        Canvas::create({.width = 128, .height = 128, .format = PixelFormat::indexed8, .palette = twins}).value();
    canvas.draw(list_of(with(single("draw = 'sprite'\nsprite = 'block'\ncolor_map.colors.steps = [1, 2]\ndissolve = { "
                                    "amount = 0.5, edge = 0.2, edge_color = 3 }",
                                    "palette = ['#000', '#f00', '#f00', '#f00']", greys)),
                        square_view));
    EXPECT_EQ(std::set<int>(canvas.row(0), canvas.row(127) + 128), (std::set{0, 2, 3}));
}

TEST(Additive, ItGoesFromCoveringToAddingInOneBlendMode) {
    constexpr Color behind = {200, 100, 40};
    for (const std::string look : {"draw = 'square'\nsize = 8", "draw = 'circle'\nsize = 8", "",
                                   "draw = 'sprite'\nsprite = 'block'\nfilter = 'linear'",
                                   "draw = 'ribbon'\nsize = 8\nshape = { type = 'line', from.x = -9, to.x = 9 }"}) {
        for (const double additive : {0.0, 0.25, 1.0}) {
            const World world = with(
                emitter("bursts = [{ count = " +
                            std::string(look.find("ribbon") != std::string::npos ? "2, even = true" : "1") +
                            " }]\ncolor = '#6060ff'\nalpha = 0.8\nadditive = " + std::to_string(additive) + "\n" + look,
                        "", greys));
            const Color found = pixel_at(picture(world, square_view, behind), 0, 0);
            const double kept = 1 - 0.8 * (1 - additive);
            EXPECT_NEAR(found.r, std::min(0.8 * 96 + kept * behind.r, 255.0), 1.5) << look;
            EXPECT_NEAR(found.b, 0.8 * 255 + kept * behind.b, 1.5) << look;
            EXPECT_EQ(list_of(world, square_view).batches()[0].blend, Blend::normal);
        }
    }
}

TEST(Additive, LightAloneShowsInAPaletteAndOnNothing) {
    const DrawList list =
        list_of(with(single("draw = 'square'\nsize = 8\ncolor = '#f00'\nadditive = 1")), {.width = 4, .height = 4});
    Canvas indexed =
        Canvas::create(
            {.width = 4, .height = 4, .format = PixelFormat::indexed8, .palette = {{0, 0, 255}, red, {255, 0, 255}}})
            .value();
    Canvas clear = Canvas::create({.width = 4, .height = 4}).value();
    indexed.draw(list);
    clear.draw(list);
    EXPECT_EQ(*indexed.row(1), 2);
    EXPECT_EQ(clear.to_image().pixels[5], red);
}

const std::string straight_ribbon = "bursts = [{ count = 7, even = true }]\nlife = 9\ndraw = 'ribbon'\nsize = "
                                    "40\nshape = { type = 'line', from.x = -60, to.x = 60 }\n";

TEST(RibbonMaterial, SoftnessFadesTheEdgesAndLeavesTheMiddle) {
    const Image image = picture(with(emitter(straight_ribbon + "ribbon.softness = 0.5")), square_view);
    for (int y = 0; y < 20; ++y) {
        const double inside = std::min((19.5 - y) / 10, 1.0);
        EXPECT_NEAR(pixel_at(image, 3, y).r, 255 * inside * inside * (3 - 2 * inside), 12) << y;
        EXPECT_NEAR(pixel_at(image, 3, -1 - y).r, pixel_at(image, 3, y).r, 1);
    }
}

TEST(RibbonMaterial, TilesRepeatFromTheNewEndAndScrollTowardsTheOld) {
    const std::string tiled = straight_ribbon + "sprite = 'ramp'\nribbon = { tile = 25, scroll = 30 }\nnewest = ";
    for (const std::string order : {"'front'", "'behind'"}) {
        World world = with(emitter(tiled + order, "", greys));
        run(world, 19);
        const Image image = picture(world, square_view);
        const double newest = world.particles()[order == "'front'" ? 6 : 0].position.x;
        for (int x = -45; x < 45; ++x) {
            const double tiles = (x + 0.5 - newest + 30 / 3.0) / 25;
            const double along = tiles - std::floor(tiles);
            EXPECT_TRUE(along < 0.02 || along > 0.98 || std::abs(pixel_at(image, x, 0).r - 256 * along) < 3)
                << x << " " << order;
        }
    }
}

TEST(RibbonMaterial, ARoundTurnCoversWhatIsWithinReachOfItsPathOnce) {
    for (const auto& [points, order] : {std::pair("3", "front"), {"41", "front"}, {"41", "behind"}}) {
        const std::string keys = std::string("bursts = [{ count = ") + points + " }]\nnewest = '" + order +
                                 "'\nlet.u = '2 * index / (count - 1) - 1'\noffset = { x = '40 * u', y = '60 * abs(u) "
                                 "- 30' }\ndraw = 'ribbon'\nsize = 24\nalpha = 0.4\n";
        const Image image = picture(with(emitter(keys + "ribbon.turns = 'round'")), square_view);
        int wrong = 0;
        for (int y = -64; y < 15; ++y) {
            for (int x = -64; x < 64; ++x) {
                const Complex from_corner = {std::abs(x + 0.5), y + 30.5};
                const Complex way = Complex(40, 60) / std::hypot(40, 60);
                const double distance = std::abs(from_corner - way * std::max((from_corner / way).real(), 0.0));
                wrong += std::abs(distance - 12) > 0.7 && pixel_at(image, x, y).r != (distance < 12 ? 102 : 0) ? 1 : 0;
            }
        }
        EXPECT_EQ(wrong, 0) << points << " " << order;
        EXPECT_NE(picture(with(emitter(keys)), square_view).pixels, image.pixels);
    }
}

TEST(OwnMaterial, EachKindOfMarkCarriesItsValuesToItsVertices) {
    for (const std::string look :
         {"draw = 'square'", "draw = 'circle'\nsize = 9", "draw = 'streak'", "draw = 'ribbon'\nsize = 3",
          "draw = 'ribbon'\nsize = 3\nribbon.turns = 'round'", "wrap = { width = 500, height = 500 }"}) {
        const World world = with(emitter("bursts = [{ count = 4 }]\noffset.x = '20 * index - 30'\nmaterial = { name = "
                                         "'glass', x = 'index', w = '$k' }\n" +
                                             look,
                                         "params.k = 7"));
        const DrawList list = list_of(world, square_view);
        ASSERT_EQ(list.calls().size(), 1U);
        EXPECT_EQ(list.calls()[0].material, "glass");
        Mesh mesh;
        ASSERT_TRUE(mesh.build_call(list, list.calls()[0]) && mesh.vertices().size() >= 12 &&
                    mesh.values().size() == mesh.vertices().size());
        for (std::size_t i = 0; i < mesh.values().size(); ++i) {
            EXPECT_EQ(mesh.values()[i], (std::array<float, 4>{std::round((mesh.vertices()[i].x - 34) / 20), 0, 0, 7}))
                << look;
        }
    }
}

TEST(Materials, WhatCannotWorkIsRefusedWithItsPlace) {
    for (const auto& [keys, words] :
         {std::pair("dissolve = {}", "2:12: dissolve: needs draw"),
          {"draw = 'sprite'\nsprite = 'glow'\ncolor_map.colors.gradient = ['$c', '#fff']", "cannot follow a parameter"},
          {"draw = 'sprite'\nsprite = 'own'\ndissolve = {}", "give it as an image too"},
          {"merge.radius = 99", "2:16: merge.radius"},
          {"material.x = 1", "name"},
          {"ground = 'floor'", "collision.floor"}}) {
        const Result<Effect> effect = load_effect_text(std::string("[[emitter]]\n") + keys + "\n[params]\nc = '#f00'",
                                                       {}, {.resources = {.textures = {{"own", {1, 8, 8}}}}});
        EXPECT_FALSE(effect) << keys;
        EXPECT_NE(to_string(effect.diagnostics()).find(words), std::string::npos) << to_string(effect.diagnostics());
    }
}

} // namespace
} // namespace motes::test
