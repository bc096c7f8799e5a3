// Every adapter draws the same scenes through its real library, and the pixels are compared with a Canvas's.
#include "../support.hpp"
#include "host.hpp"

#include <cmath>

namespace motes::test {
namespace {

constexpr Color dusk = {40, 30, 70};
constexpr Color daylight = {210, 230, 250};
constexpr Color nothing = {0, 0, 0, 0};

const std::vector<View> whole_pixel_views = {
    {.width = target_width, .height = target_height},
    {.center = {-17.3F, 9.8F}, .width = target_width, .height = target_height, .zoom = 3, .between_ticks = 0.4F},
    {.center = {5.5F, -3.25F}, .width = target_width, .height = target_height, .zoom = 2}};
const std::vector<View> fractional_views = {
    {.center = {7.37F, -4.11F}, .width = target_width, .height = target_height, .zoom = 1.7F, .snap = false},
    {.center = {-2.5F, 3}, .width = target_width, .height = target_height, .zoom = 0.5F},
    {.center = {0.5F, 0.25F}, .width = target_width, .height = target_height, .zoom = 2, .snap = false}};

// Lopsided, with holes, so that any flip or shift shows.
Image pixel_art(int width, int height) {
    Image image = {width, height};
    for (int i = 0; i < width * height; ++i) {
        image.pixels.push_back(i % 7 == 3 ? nothing : named_palette("pico8")[static_cast<std::size_t>(1 + i % 15)]);
    }
    return image;
}

Image glow() {
    Image image = {32, 32};
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) {
            const double fade = std::max(0.0, 1 - std::hypot(x - 15.5, y - 15.5) / 16);
            image.pixels.push_back({255, static_cast<std::uint8_t>(8 * x), static_cast<std::uint8_t>(255 - 4 * y),
                                    static_cast<std::uint8_t>(255 * fade)});
        }
    }
    return image;
}

Image premultiplied(Image image) {
    std::transform(image.pixels.begin(), image.pixels.end(), image.pixels.begin(), premultiply);
    return image;
}

const Resources pictures = {.images = {{"art", pixel_art(5, 4)}, {"glow", glow()}}};

const std::string top_of_file = R"(palette = 'pico8'
[[sprite]]
name = 'blink'
pixels = ['89a | c. | 1234', '.b# | ce | 5..6']
[[sprite]]
name = 'puffs'
frames = ['glow', 'ring', 'spark']
)";

const std::array<std::string, 5> blends = {"'normal'", "'add'", "'multiply'", "'screen'", "'subtract'"};

Effect spray(const std::string& keys, const Resources& resources = pictures) {
    return emitter("rate = 40\nlife = 2\nspeed = [5, 60]\n" + keys, top_of_file, resources);
}

// Each effect plain, and again moved and mirrored.
World scene_of(const std::vector<Effect>& effects) {
    World world;
    for (const Effect& effect : effects) {
        world.play(effect);
        world.play(effect, {.position = {-20.6F, 11.2F}, .flip_x = true});
    }
    run(world, 32);
    for (const Effect& effect : effects) {
        for (const float x : {-20.0F, -8.0F, 4.0F}) { // So that one-shots are still alive.
            world.play(effect, {.position = {x, -3}});
        }
    }
    run(world, 8);
    return world;
}

int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

// How far a picture is from the Canvas's.
struct Difference {
    int drawn = 0;    // Pixels that the Canvas changed.
    int unequal = 0;  // Pixels that differ at all,
    int outliers = 0; // and by more than the tolerance.
    int total = 0;    // The sum of each pixel's worst channel.
};
constexpr int tolerance = 3;

class Adapter : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const std::string& name = GetParam();
        host = name.starts_with("sdl2_") ? make_sdl2_host(name.substr(5)) : make_opengl_host(name == "opengl_es");
        tally = {};
    }

    static bool is_software() { return GetParam() == "sdl2_software"; }

    Image render(const World& world, const View& view, Color background) {
        world.draw(view, list);
        host->clear(background);
        EXPECT_EQ(to_string(host->draw(list)), "");
        return host->read();
    }

    Difference against_canvas(const Image& found, Color background,
                              Region clip = {0, 0, target_width, target_height}) const {
        std::vector<Color> wanted(found.pixels.size(), background);
        Canvas canvas = Canvas::create({.width = found.width, .height = found.height, .pixels = wanted.data()}).value();
        canvas.set_clip(clip.x, clip.y, clip.width, clip.height);
        canvas.draw(list);
        Difference difference;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const int most = distance(wanted[i], found.pixels[i]);
            difference.drawn += wanted[i] != background ? 1 : 0;
            difference.unequal += most > 0 ? 1 : 0;
            difference.total += most;
            difference.outliers += most > tolerance ? 1 : 0;
        }
        return difference;
    }

    void expect_exact(const World& world, const std::vector<View>& views) {
        for (const View& view : views) {
            const Difference difference = against_canvas(render(world, view, dusk), dusk);
            EXPECT_GT(difference.drawn, 10) << "zoom " << view.zoom;
            EXPECT_EQ(difference.unequal, 0) << "zoom " << view.zoom;
        }
    }

    // A GPU rounds each blend in its own way, and may settle a near tie between texels, or on an edge, otherwise.
    void expect_close(const World& world, Color background) {
        for (const std::vector<View>* views : {&whole_pixel_views, &fractional_views}) {
            for (const View& view : *views) {
                const Difference difference = against_canvas(render(world, view, background), background);
                EXPECT_GT(difference.drawn, 200) << "zoom " << view.zoom;
                EXPECT_LE(difference.outliers, difference.drawn / 50) << "zoom " << view.zoom;
                EXPECT_LE(difference.total, difference.drawn * 3 / 2) << "zoom " << view.zoom;
            }
        }
    }

    std::unique_ptr<Host> host;
    DrawList list;
};

TEST_P(Adapter, TheClassicEffectsAreExactAtAnyZoom) {
    for (const char* name : {"force_field", "gem_shards", "slime", "fireball", "rain", "snow"}) {
        SCOPED_TRACE(name);
        const World world = scene_of({load_builtin_effect(name).value()});
        expect_exact(world, whole_pixel_views);
        expect_exact(world, fractional_views);
    }
}

TEST_P(Adapter, PixelArtIsExactInEveryBlendModeThatNeedsNoRounding) {
    for (const std::string blend : {"\nblend = 'normal'", "\nblend = 'add'", "\nblend = 'subtract'"}) {
        for (const std::string look :
             {"color = { pick = [8, 11] }", "draw = 'circle'\nsize = [1, 9]\ncolor = 2",
              "draw = 'streak'\nstreak = 0.3\ncolor = 4", "draw = 'square'\nsize = [1, 6]\ncolor = 3",
              "draw = 'sprite'\nsprite = 'art'",
              "draw = 'sprite'\nsprite = 'art'\nsize = 10\nrotation = { pick = [0, 90, 180, 270] }",
              "draw = 'sprite'\nsprite = { pick = ['blink', 'art'] }\nflipbook = { start = [0, 1], rate = 9 }",
              "draw = 'sprite'\nsprite = 'blink'\nsize_scale = { x = -2, y = { pick = [3, -1] } }\npivot.y = 1",
              "draw = 'square'\nsize = 2\nheight = 7\nnewest = 'behind'\ncolor = '#f40'\nhue = [0, 360]"}) {
            SCOPED_TRACE(look + blend);
            expect_exact(scene_of({spray(look + blend)}), whole_pixel_views);
        }
    }
}

TEST_P(Adapter, SmoothEffectsAreCloseInEveryBlendModeAndOnAnyBackground) {
    const std::string fading = "\ncolor = { gradient = ['#ffe080', '#2060ff40'] }\nalpha = [0.2, 0.9]\nblend = ";
    for (const std::string& blend : blends) {
        for (const char* look :
             {"draw = 'sprite'\nsprite = 'glow'\nsize = [6, 30]\nspin = [-200, 200]",
              "draw = 'square'\nsize = [3, 14]\nrotation = [0, 90]", "draw = 'circle'\nsize = [4, 20]",
              "draw = 'streak'\nstreak = 0.4\nsize = [2, 5]",
              "draw = 'sprite'\nsprite = 'smoke'\nsize = [10, 40]\nrotation = { from = 0, to = [0, 360] }",
              "draw = 'sprite'\nsprite = 'puffs'\nflipbook = { cycles = 5 }\nsize = [16, 40]\nfilter = 'linear'",
              "draw = 'sprite'\nsprite = 'blink'\nfilter = 'linear'\nsize = 12\nstretch = 0.3\npivot = { x = 1 }",
              "draw = 'ribbon'\nsize = { from = 5, to = 16 }\nlaunch_scale = { x = 0, y = 0.1 }\ndrift = { x = 90, y = "
              "20 }",
              "draw = 'ribbon'\nsprite = 'beam'\nsize = 16\nlaunch_scale = { x = 0, y = 0.1 }\ndrift = { x = -90 "
              "}\nnewest = 'behind'"}) {
            SCOPED_TRACE(testing::Message() << look << fading << blend);
            const World world = scene_of({spray(std::string(look).append(fading).append(blend))});
            const bool darkens = blend == "'multiply'" || blend == "'subtract'";
            expect_close(world, darkens ? daylight : dusk);
            if (!is_software() && !darkens) { // See sdl2.hpp.
                expect_close(world, nothing);
            }
        }
    }
}

TEST_P(Adapter, BatchesOfEveryKindKeepTheirOrderAndShareCalls) {
    const World world =
        scene_of({spray("color = 8"), spray("draw = 'circle'\nsize = 9\ncolor = 3"),
                  spray("draw = 'square'\nsize = 6\ncolor = 9"), spray("draw = 'sprite'\nsprite = 'art'"),
                  spray("draw = 'sprite'\nsprite = 'art'\nsize = 10"),
                  spray("draw = 'square'\nsize = 7\ncolor = 1\nblend = 'add'"), spray("color = 7")});
    expect_exact(world, {whole_pixel_views[0]});
    EXPECT_EQ(list.batches().size(), 7U);
    EXPECT_EQ(tally.draws, is_software() ? 0 : 4);
}

TEST_P(Adapter, RegionsOfTheGamesAtlasAreExactAndShareACall) {
    const Image sheet = pixel_art(16, 8);
    for (const bool is_premultiplied : {false, true}) {
        const Resources resources = {.images = {{"sheet", sheet}},
                                     .textures = {{"sheet", host->make_texture(sheet, is_premultiplied)}},
                                     .regions = {{"a", {"sheet", {1, 2, 5, 4}}}, {"b", {"sheet", {13, 0, 3, 8}}}}};
        const World world = scene_of(
            {spray("draw = 'sprite'\nsprite = 'a'", resources), spray("draw = 'sprite'\nsprite = 'b'", resources)});
        tally = {};
        expect_exact(world, whole_pixel_views);
        EXPECT_TRUE(is_software() || (tally.draws == 3 && tally.textures_made == 0));
    }
}

TEST_P(Adapter, TheGamesSoftTexturesAreCloseWhetherPremultipliedOrNot) {
    for (const Texture& texture :
         {host->make_texture(glow(), false), host->make_texture(premultiplied(glow()), true)}) {
        for (const char* blend : {"blend = 'normal'", "blend = 'add'"}) {
            const std::string look =
                "draw = 'sprite'\nsprite = 'glow'\nsize = [6, 20]\ncolor = '#80ffc0'\nalpha = [0.1, 1]\n";
            expect_close(scene_of({spray(look + blend, {.images = pictures.images, .textures = {{"glow", texture}}})}),
                         dusk);
        }
    }
}

TEST_P(Adapter, TheGamesTextureTakesTheFilterAndEveryBlendOrTheReasonIsGiven) {
    const Image art = pixel_art(5, 4);
    for (const bool is_premultiplied : {false, true}) {
        const Resources resources = {.images = {{"art", art}},
                                     .textures = {{"art", host->make_texture(art, is_premultiplied)}}};
        for (const std::string& blend : blends) {
            SCOPED_TRACE(blend);
            // Between an opaque texel and a clear one, only premultiplied colours mix rightly.
            const std::string filter = is_premultiplied ? "'linear'" : "'nearest'";
            const std::string look = "draw = 'sprite'\nsprite = 'art'\nsize = 15\nalpha = 0.6\nfilter = " + filter;
            const World world = scene_of({spray(std::string(look).append("\nblend = ").append(blend), resources)});
            if (GetParam().starts_with("sdl2_opengl") && !is_premultiplied &&
                (blend == "'multiply'" || blend == "'screen'")) {
                world.draw(whole_pixel_views[0], list);
                EXPECT_NE(to_string(host->draw(list)).find("must be premultiplied"), std::string::npos);
            } else {
                expect_close(world, {120, 130, 140});
            }
        }
    }
}

TEST_P(Adapter, TheBuiltInSpriteEffectsAreClose) {
    for (const char* name :
         {"clouds", "leaves", "stars", "fire", "explosion", "smoke", "magic", "frost", "shockwave", "slash"}) {
        SCOPED_TRACE(name);
        expect_close(scene_of({load_builtin_effect(name).value()}), dusk);
    }
}

TEST_P(Adapter, ASpriteThatHasOnlyATextureIsDrawnOrTheReasonIsGiven) {
    const Image block = {8, 8, std::vector(64, Color{200, 100, 50})};
    for (const bool is_premultiplied : {false, true}) {
        World world;
        world.play(single("draw = 'sprite'\nsprite = 's'", "",
                          {.textures = {{"s", host->make_texture(block, is_premultiplied)}}}));
        world.step();
        world.draw(whole_pixel_views[0], list);
        host->clear(black);
        const bool is_possible = !(is_software() && is_premultiplied);
        EXPECT_EQ(host->draw(list).empty(), is_possible);
        const std::vector<Color> pixels = host->read().pixels;
        EXPECT_EQ(std::count(pixels.begin(), pixels.end(), block.pixels[0]), is_possible ? 64 : 0);
    }
}

TEST_P(Adapter, OnBlackAnAdditiveSpriteEqualsANormalOneAtEveryAlpha) {
    Image ramp = {8, 8};
    for (int i = 0; i < 64; ++i) {
        ramp.pixels.push_back({255, 128, 37, static_cast<std::uint8_t>(255 - 4 * i)});
    }
    for (const Resources& resources :
         {Resources{.images = {{"s", ramp}}}, Resources{.textures = {{"s", host->make_texture(ramp, false)}}}}) {
        const auto at_every_alpha = [&](const std::string& blend) {
            const Effect sprite = single("draw = 'sprite'\nsprite = 's'\nblend = " + blend, "", resources);
            World world;
            for (int alpha = 0; alpha < 256; ++alpha) {
                const auto [row, column] = std::div(alpha, 20);
                world.play(sprite, {.position = {static_cast<float>(8 * column - 75), static_cast<float>(8 * row - 55)},
                                    .tint = {255, 255, 255, static_cast<std::uint8_t>(alpha)}});
            }
            world.step();
            return render(world, whole_pixel_views[0], black);
        };
        const Image normal = at_every_alpha("'normal'");
        const Image added = at_every_alpha("'add'");
        const int slack = is_software() && resources.images.empty() ? 1 : 0; // SDL's own two blitters differ.
        int unequal = 0;
        for (std::size_t i = 0; i < normal.pixels.size(); ++i) {
            const Color a = normal.pixels[i];
            const Color b = added.pixels[i];
            unequal += distance({a.r, a.g, a.b}, {b.r, b.g, b.b}) > slack ? 1 : 0;
        }
        EXPECT_EQ(unequal, 0);
        // Alpha 128 is in row 6 and column 8. Its first texel is opaque, and its 33rd half so.
        EXPECT_NEAR(pixel_at(added, -15, -11).r, 128, 1);
        EXPECT_NEAR(pixel_at(added, -15, -7).r, 64, 1);
    }
}

TEST_P(Adapter, TheGamesStateNeitherMattersNorChangesButItsClipApplies) {
    const Resources own = {.images = pictures.images,
                           .textures = {{"art", host->make_texture(pictures.images.at("art"), false)}}};
    const World world = scene_of({spray("draw = 'circle'\nsize = 8"), spray("draw = 'sprite'\nsprite = 'art'", own),
                                  spray("draw = 'sprite'\nsprite = 'art'\nblend = 'add'")});
    constexpr Region clip = {30, 20, 60, 50};
    host->clear(dusk);
    host->set_clip(clip);
    host->upset_state();
    const std::vector<long> before = host->state();
    world.draw(whole_pixel_views[2], list);
    host->draw(list);
    const Difference difference = against_canvas(host->read(), dusk, clip);
    EXPECT_TRUE(difference.drawn > 200 && difference.unequal == 0) << difference.unequal;

    scene_of({spray("draw = 'sprite'\nsprite = 'art'\ncolor = 8", {.textures = own.textures})})
        .draw(whole_pixel_views[2], list);
    host->draw(list);
    EXPECT_EQ(host->state(), before);
}

TEST_P(Adapter, AnImageIsUploadedOnceAndFreedAfterItsEffects) {
    {
        const World world =
            scene_of({spray("draw = 'sprite'\nsprite = 'art'"), spray(""), spray("draw = 'sprite'\nsprite = 'art'")});
        expect_exact(world, whole_pixel_views);
        EXPECT_EQ(tally.textures_made, is_software() ? 2 : 1);
        EXPECT_EQ(tally.textures_freed, 0);
    }
    EXPECT_EQ(lit(render(World(), whole_pixel_views[0], black)), Pixels{});
    EXPECT_EQ(tally.textures_freed, is_software() ? 0 : 1);
    EXPECT_TRUE(host->draw(DrawList()).empty());
}

INSTANTIATE_TEST_SUITE_P(All, Adapter,
                         testing::Values("sdl2_opengl", "sdl2_opengles2", "sdl2_software", "opengl_core", "opengl_es"),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace motes::test
