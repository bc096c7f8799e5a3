// What renderers make of a list by themselves: blurs, merged bodies, bloom and distortion.
#include "support/support.hpp"

#include <set>

namespace motes::test {
namespace {

const std::string ember_blur = "[blur]\nradius = 1\nfade_time = 0.4\ndrift = { y = -60 }\n";
const std::string ember_keys = "rate = 200\nlife = [0.2, 0.7]\nshape = { type = 'box', width = 24 }\ngravity.y = "
                               "-130\ndraw = 'circle'\nsize = 9\nalpha = 0.2\n";
constexpr View hearth = {.width = 200, .height = 160};

// A renderer that is kept from frame to frame.
struct Screen {
    explicit Screen(const View& view = hearth)
        : canvas(Canvas::create({.width = view.width, .height = view.height}).value()) {}

    Image show(const World& world, const View& view = hearth, const Selection& selection = {}) {
        world.draw(view, list, selection);
        canvas.clear(black);
        canvas.draw(list);
        return canvas.to_image();
    }

    Canvas canvas;
    DrawList list;
};

double green_in(const Image& image) {
    double sum = 0;
    for (const Color pixel : image.pixels) {
        sum += pixel.g;
    }
    return sum;
}

TEST(OwnBlur, PlayAndDrawGiveWhatABlurOfTheGamesOwnDoes) {
    for (const std::string colors :
         {"", "colors.gradient = ['#ff000000', '#fff']\n", "colors.steps = ['#00000000', '#f00', '#ff0']\n"}) {
        const Effect fire = emitter(ember_keys, ember_blur + colors);
        World world;
        world.play(fire, {.position = {-50, 40}});
        const Instance second = world.play(fire, {.position = {50, 30}});
        Screen own;
        Screen by_hand;
        Blur blur = Blur::for_effect(fire).value();
        for (int frame = 0; frame < 120; ++frame) {
            world.move(second, {50 - static_cast<float>(frame), 30});
            world.step();
            const View view = {.center = {static_cast<float>(frame) / 7, 0}, .width = 200, .height = 160};
            const Image found = own.show(world, view);
            blur.update(own.list);
            by_hand.canvas.clear(black);
            by_hand.canvas.draw(own.list, blur);
            ASSERT_TRUE(found.pixels == by_hand.canvas.to_image().pixels) << colors << frame;
        }
        EXPECT_GT(lit(own.canvas.to_image()).size(), 1000U);
    }
}

TEST(OwnBlur, ItLeavesOtherEffectsOnItsLayerSharpAndCanBeTurnedOff) {
    World world;
    world.play(emitter(ember_keys, ember_blur), {.position = {-60, 0}});
    world.play(single(""), {.position = {60, 0}});
    run(world, 20);
    const Image image = Screen().show(world);
    EXPECT_TRUE(pixel_at(image, 60, 0) == white && pixel_at(image, 61, 0) == black);
    View sharp = hearth;
    sharp.blur = false;
    Canvas plain = Canvas::create({.width = 200, .height = 160}).value();
    plain.clear(black);
    const DrawList list = list_of(world, hearth);
    for (const Batch& batch : list.batches()) {
        plain.draw(list, {&batch, 1});
    }
    EXPECT_TRUE(Screen().show(world, sharp).pixels == plain.to_image().pixels &&
                plain.to_image().pixels != image.pixels);
}

TEST(OwnBlur, ATrailOutlastsItsInstanceForTheFadeTimeOnItsOwnLayer) {
    World world;
    const Instance fire = world.play(emitter(ember_keys, ember_blur), {.layer = 2});
    Screen screen;
    for (int frame = 0; frame < 30; ++frame) {
        world.step();
        screen.show(world);
    }
    world.kill(fire);
    world.step();
    EXPECT_GT(lit(screen.show(world)).size(), 300U);
    for (const auto& [slice, shows] : {std::pair(Slice{.max_layer = 1}, false),
                                       {{.min_layer = 2, .max_layer = 2}, true},
                                       {{.min_layer = 3}, false}}) {
        screen.canvas.clear(black);
        screen.canvas.draw_slice(screen.list, slice);
        EXPECT_EQ(!lit(screen.canvas.to_image()).empty(), shows);
    }
    EXPECT_TRUE(lit(screen.show(World())).empty()) << "another world has no trail";
    for (int frame = 0; frame < 24; ++frame) {
        world.step();
        screen.show(world);
    }
    EXPECT_TRUE(lit(screen.show(world)).empty());
}

TEST(OwnBlur, TwoViewsAndTwoSelectionsThroughOneRendererEachKeepTheirTrails) {
    World world;
    const Effect fire = emitter(ember_keys, ember_blur);
    world.play(fire, {.position = {-90, 0}});
    world.play(fire, {.position = {130, 0}, .group = {1}});
    const std::array<std::pair<View, Selection>, 3> ways = {
        {{hearth, {}}, {{.center = {60, 0}, .width = 200, .height = 160}, {}}, {hearth, {.group = Group{0}}}}};
    Screen shared;
    std::array<Screen, 3> apart;
    for (int frame = 0; frame < 130; ++frame) {
        world.step();
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const Image found = shared.show(world, ways[i].first, ways[i].second);
            ASSERT_TRUE(found.pixels == apart[i].show(world, ways[i].first, ways[i].second).pixels)
                << frame << " " << i;
        }
    }
}

TEST(OwnBlur, ATrailStaysInTheWorldWhileTheViewTurnsOrZooms) {
    World world = with(single("draw = 'circle'\nsize = 9\nlife = 0.1", "[blur]\nradius = 0\nfade_time = 9"),
                       {.position = {30, 0}});
    Screen screen;
    for (int frame = 0; frame <= 30; ++frame) {
        world.step();
        screen.show(world, {.width = 200,
                            .height = 160,
                            .zoom = 1 + static_cast<float>(frame) / 30,
                            .rotation = 3.0F * static_cast<float>(frame)});
    }
    const Pixels seen = lit(screen.canvas.to_image());
    EXPECT_TRUE(seen.contains({0, -60}) && seen.size() < 700) << seen.size();
}

TEST(OwnBlur, ItsPictureIsTheAreaThatBurnsAtAnyZoom) {
    World world;
    for (const float x : {-200.0F, 200.0F}) {
        world.play(emitter(ember_keys, ember_blur), {.position = {x, x / 3}});
    }
    Compositor compositor;
    DrawList list;
    std::span<const DrawCall> calls;
    for (int frame = 0; frame < 60; ++frame) {
        world.step();
        world.draw({.width = 1920, .height = 1080, .zoom = 4}, list);
        calls = compositor.compose(list);
    }
    ASSERT_EQ(calls.size(), 1U);
    EXPECT_TRUE(calls[0].sprite->is_fleeting && calls[0].batches[0].size() == 2);
    EXPECT_LT(calls[0].sprite->image.pixels.size(), 2U * 70 * 110);
}

TEST(OwnBlur, AnIncludedEffectBringsItsOwn) {
    const auto last_frame = [](const std::string& text, const Resources& resources, Vec2 position) {
        World world;
        world.play(effect_from(text, resources), {.position = position});
        Screen screen;
        for (int frame = 0; frame < 30; ++frame) {
            world.step();
            screen.show(world);
        }
        return screen.canvas.to_image().pixels;
    };
    const std::string part =
        ember_blur + "max_layer = 0\n[[emitter]]\nrate = 30\nspeed = 50\ndirection = 0\ndraw = 'circle'\nsize = 7";
    EXPECT_TRUE(last_frame("[[include]]\neffect = 'part'\noffset.x = 9\nlayer = 4",
                           {.effects = {{"part", effect_from(part)}}}, {}) == last_frame(part, {}, {9, 0}));
}

TEST(OwnBlur, ItReadsTheGamesTextureOnceOrElseLeavesItsMarks) {
    const World world = with(single("draw = 'sprite'\nsprite = 's'", ember_blur, {.textures = {{"s", {5, 4, 4}}}}));
    int reads = 0;
    Compositor reading({.read_texture = [&](const Texture&, const Region& part) {
        reads += 1;
        return Image{part.width, part.height, std::vector(16, red)};
    }});
    for (int frame = 0; frame < 3; ++frame) {
        const DrawList list = list_of(world, hearth);
        EXPECT_EQ(reading.compose(list)[0].batches[0][0].width, 8);
        EXPECT_TRUE(Compositor().compose(list)[0].sprite->texture);
    }
    EXPECT_EQ(reads, 1);
}

Effect two_drops(double apart, const std::string& keys, const std::string& preamble = "") {
    return emitter("bursts = [{ count = 2 }]\noffset.x = '(index - 0.5) * " + std::to_string(apart) +
                       "'\ndraw = 'circle'\nsize = 24\n" + keys,
                   preamble);
}

TEST(Merge, DropsThatAreNearFuseAndOneAloneKeepsItsSize) {
    const std::string keys = "merge = { radius = 6, tones = 1 }";
    EXPECT_EQ(pixel_at(picture(with(two_drops(25, keys)), hearth), 0, 0), white);
    EXPECT_EQ(pixel_at(picture(with(two_drops(26, "")), hearth), 0, 0), black);
    const Image apart = picture(with(two_drops(60, keys)), hearth);
    EXPECT_NEAR(static_cast<double>(lit(apart).size()) / 2, 144 * std::numbers::pi, 45);
    EXPECT_EQ(green_in(apart), 255.0 * static_cast<double>(lit(apart).size())) << "the edge is hard";
}

TEST(Merge, TheOutlineIsEveryPixelThatTouchesTheBodyAndEntriesAreKept) {
    const std::string palette = "palette = ['#000', '#fff', '#fff', '#fff', '#fff']";
    Canvas canvas = Canvas::create({.width = 200,
                                    .height = 160,
                                    .format = PixelFormat::indexed8,
                                    .palette = {black, white, white, white, white}})
                        .value();
    canvas.draw(
        list_of(with(two_drops(22, "merge = { outline = 1, outline_color = 1, colors.steps = [2, 3, 4], light = 180 }",
                               palette)),
                hearth));
    for (int y = 1; y < 159; ++y) {
        for (int x = 1; x < 199; ++x) {
            const bool touches =
                std::max({canvas.row(y)[x - 1], canvas.row(y)[x + 1], canvas.row(y - 1)[x], canvas.row(y + 1)[x]}) > 1;
            ASSERT_TRUE(canvas.row(y)[x] > 1 || canvas.row(y)[x] == (touches ? 1 : 0)) << x << ", " << y;
        }
    }
    EXPECT_EQ((std::array{canvas.row(80)[78], canvas.row(80)[100], canvas.row(80)[121]}),
              (std::array<std::uint8_t, 3>{4, 3, 2}))
        << "lit from the left";
}

TEST(Merge, ASmoothBodyKeepsItsColoursAndHasAnEdgeOfOnePixelAtAnyZoom) {
    const World world = with(
        emitter("bursts = [{ count = 2 }]\noffset.x = '24 * index - 12'\ndraw = 'sprite'\nsprite = 'disc'\nsize = 30\n"
                "color = { steps = ['#f00', '#0f0'], over = 'index' }\nmerge.tones = 1"));
    for (const float zoom : {1.0F, 2.0F, 4.0F}) {
        const Image image = picture(world, {.width = 256, .height = 160, .zoom = zoom});
        const auto x = static_cast<int>(14 * zoom);
        EXPECT_TRUE(pixel_at(image, -x, 0) == red && pixel_at(image, x, 0) == (Color{0, 255, 0}));
        int partial = 0;
        for (int column = x; column < x + 8; ++column) {
            for (int y = 0; y < 80; ++y) {
                partial += pixel_at(image, column, y).g % 255 != 0 ? 1 : 0;
            }
        }
        EXPECT_TRUE(partial >= 4 && partial <= 16) << partial << " in 8 columns";
    }
}

TEST(Compositor, TheEdgeOfTheViewCutsAPassAndChangesNothingInIt) {
    for (const std::string pass : {"merge = { radius = 8, outline = 2 }", "bloom = { strength = 4, radius = 20 }",
                                   "[blur]\nradius = 3\nfade_time = 0.2"}) {
        const World world =
            with(emitter("bursts = [{ count = 90 }]\nshape = { type = 'box', width = 130, height = 130 }\n"
                         "draw = 'sprite'\nsprite = 'disc'\nsize = 12\ncolor = '#285020'\n" +
                         pass));
        const Image whole = picture(world, {.width = 256, .height = 256});
        const Image part = picture(world, {.width = 64, .height = 64});
        for (int i = 0; i < 64 * 64; ++i) {
            const auto [y, x] = std::div(i, 64);
            ASSERT_EQ(pixel_at(part, x - 32, y - 32), pixel_at(whole, x - 32, y - 32))
                << pass << " at " << x << ", " << y;
        }
    }
}

TEST(Compositor, APassAtAScaleIsThatOfAnEffectWrittenAtThatSize) {
    const std::vector<std::pair<std::string, std::string>> passes = {
        {"merge = { radius = 8, outline = 4, depth = 8 }", "merge = { radius = 2, outline = 1, depth = 2 }"},
        {"bloom.radius = 40", "bloom.radius = 10"}};
    for (const auto& [large, small] : passes) {
        const Image wanted = picture(with(single("draw = 'circle'\ncolor = '#408040'\nsize = 8\n" + small)), hearth);
        const Effect effect = single("draw = 'circle'\ncolor = '#408040'\nsize = 32\n" + large);
        EXPECT_GT(lit(wanted).size(), 30U);
        EXPECT_TRUE(picture(with(effect, {.scale = 0.25F}), hearth).pixels == wanted.pixels) << large;
        const Effect whole = effect_from("[[include]]\neffect = 'part'\nscale = 0.25", {.effects = {{"part", effect}}});
        EXPECT_TRUE(picture(with(whole), hearth).pixels == wanted.pixels) << large;
    }
}

TEST(Compositor, AdditiveIsLeftOutOfABlurWithAWarning) {
    const std::string heat = "blur.colors.gradient = ['#00000000', '#f80']\n[[emitter]]\nbursts = [{ count = 1 "
                             "}]\ndraw = 'circle'\nsize = 9\n";
    const Result<Effect> adding = load_effect_text(heat + "additive = 1");
    EXPECT_NE(to_string(adding.diagnostics()).find("does nothing in the [blur]"), std::string::npos);
    const Image wanted = picture(with(effect_from(heat)), hearth);
    EXPECT_TRUE(!lit(wanted).empty() && picture(with(adding.value()), hearth).pixels == wanted.pixels);
}

TEST(Bloom, ItAddsItsStrengthTimesTheLightAboveTheThreshold) {
    const auto light = [](const std::string& keys, float x = 0) {
        return green_in(picture(
            with(single("draw = 'square'\nsize = 12\ncolor = '#008000'\n" + keys), {.position = {x, 0}}), hearth));
    };
    const double own = light("");
    for (const float x : {0.0F, 1.0F, 3.0F}) {
        EXPECT_NEAR(light("bloom = { strength = 1, radius = 24 }", x) / own, 2, 0.05);
    }
    EXPECT_NEAR(light("bloom = { strength = 2, threshold = 0.25 }") / own, 2, 0.05);
    EXPECT_EQ(light("bloom.threshold = 0.6"), own);
    const Image image =
        picture(with(single("draw = 'square'\nsize = 12\nbloom = { strength = 4, radius = 24 }")), hearth);
    EXPECT_TRUE(pixel_at(image, 9, 0).g > pixel_at(image, 16, 0).g && pixel_at(image, 16, 0).g > 0 &&
                pixel_at(image, 50, 0) == black);
}

TEST(Distortion, ItShiftsWhatIsBehindByTheSlopeOfItsOpacity) {
    Image wedge = {60, 60};
    for (int i = 0; i < 3600; ++i) {
        wedge.pixels.push_back({255, 255, 255, static_cast<std::uint8_t>(i % 60 * 255 / 60)});
    }
    const DrawList list =
        list_of(with(single("draw = 'sprite'\nsprite = 'w'\ndistortion.strength = 20", "", {.images = {{"w", wedge}}})),
                hearth);
    std::vector<Color> greens(256);
    for (std::size_t i = 0; i < greens.size(); ++i) {
        greens[i] = {0, static_cast<std::uint8_t>(i), 0};
    }
    for (const PixelFormat format : {PixelFormat::rgba8, PixelFormat::indexed8}) {
        Canvas canvas = Canvas::create({.width = 200, .height = 160, .format = format, .palette = greens}).value();
        for (int x = 0; x < 200; ++x) {
            canvas.set_clip({x, 0, 1, 160});
            canvas.clear(greens[static_cast<std::size_t>(x)]);
        }
        canvas.set_clip({0, 0, 200, 160});
        canvas.draw(list);
        // Its opacity rises by a fifth in 12 pixels.
        for (int x = -15; x < 15; ++x) {
            EXPECT_EQ(pixel_at(canvas.to_image(), x, 0), greens[static_cast<std::size_t>(100 + x + 20 / 5)]);
        }
        EXPECT_EQ(pixel_at(canvas.to_image(), 60, 0), greens[160]);
    }
}

TEST(Calls, SoftShapesAndPlainMarksShareOneAndOnAnOpaqueTargetSoDoesLight) {
    World world;
    for (const std::string look : {"draw = 'sprite'\nsprite = 'glow'", "draw = 'circle'",
                                   "draw = 'sprite'\nsprite = 'puff'\nblend = 'add'", "draw = 'square'"}) {
        world.play(single(look));
    }
    world.step();
    const DrawList list = list_of(world, hearth);
    Compositor compositor;
    EXPECT_EQ(list.calls().size(), 3U);
    const std::span<const DrawCall> calls = compositor.compose(list, {.is_opaque = true});
    ASSERT_EQ(calls.size(), 1U);
    Mesh mesh;
    ASSERT_TRUE(calls[0].blend == Blend::normal && mesh.build_call(list, calls[0]) && mesh.vertices().size() == 16);
    EXPECT_EQ(mesh.vertices()[8].color, (Color{255, 255, 255, 0}));
    const Image& sheet = calls[0].sprite->image;
    const Vertex plain = mesh.vertices()[12];
    EXPECT_TRUE(plain.color == white && std::round(plain.u * static_cast<float>(sheet.width)) == 1 &&
                sheet.pixels[0] == white && sheet.pixels[static_cast<std::size_t>(sheet.width) + 1] == white);
}

TEST(Compositor, OnAnOpaqueTargetAnOpaqueCircleHasHalfTheRectanglesAndTheSamePixels) {
    for (int size = 1; size <= 34; ++size) {
        for (const bool is_faint : {false, true}) {
            const std::string keys =
                "draw = 'circle'\nsize = " + std::to_string(size) + (is_faint ? "\nalpha = 0.5" : "");
            const DrawList list = list_of(with(single(keys)), hearth);
            Compositor compositor;
            Mesh plain;
            Mesh crossed;
            ASSERT_TRUE(plain.build(list, list.batches()) &&
                        crossed.build_call(list, compositor.compose(list, {.is_opaque = true})[0]));
            const auto pixels_of = [](const Mesh& mesh) {
                std::set<std::pair<int, int>> pixels;
                for (std::size_t i = 0; i < mesh.vertices().size(); i += 4) {
                    const Vertex low = mesh.vertices()[i];
                    const Vertex high = mesh.vertices()[i + 2];
                    for (auto y = static_cast<int>(low.y); y < static_cast<int>(high.y); ++y) {
                        for (auto x = static_cast<int>(low.x); x < static_cast<int>(high.x); ++x) {
                            pixels.emplace(x, y);
                        }
                    }
                }
                return pixels;
            };
            EXPECT_EQ(pixels_of(crossed), pixels_of(plain)) << keys;
            const std::size_t rectangles = plain.vertices().size() / 4;
            EXPECT_EQ(crossed.vertices().size() / 4, is_faint || size > 32 ? rectangles : (rectangles + 1) / 2) << keys;
        }
    }
}

} // namespace
} // namespace motes::test
