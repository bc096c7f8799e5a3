// How adapters treat textures, their own and the game's, and the game's render state.
#include "fixture.hpp"

namespace motes::test {
namespace {

TEST_P(TexturedAdapter, RegionsOfTheGamesAtlasAreExactAndShareACall) {
    const Image sheet = pixel_art(16, 8);
    for (const bool is_premultiplied : {false, true}) {
        const Resources resources = {.images = {{"sheet", sheet}},
                                     .textures = {{"sheet", game().make_texture(sheet, is_premultiplied)}},
                                     .regions = {{"a", {"sheet", {1, 2, 5, 4}}}, {"b", {"sheet", {13, 0, 3, 8}}}}};
        const World world = scene_of(
            {spray("draw = 'sprite'\nsprite = 'a'", resources), spray("draw = 'sprite'\nsprite = 'b'", resources)});
        tally = {};
        expect_exact(world, whole_pixel_views);
        EXPECT_TRUE(is_software() || (tally.draws == 3 && tally.textures_made == 0));
    }
}

TEST_P(TexturedAdapter, ABlurTakesThePlaceOfItsLayersAndItsTexturesAreFreed) {
    const auto squares = [](const std::string& keys) { return spray("draw = 'square'\nsize = 7\n" + keys); };
    World world = scene_of({squares("color = 8\nlayer = -1"), squares("color = 11"), squares("color = 12\nlayer = 1")});
    for (const Blend blend : {Blend::normal, Blend::add, Blend::multiply}) {
        Blur blur =
            Blur::create({.radius = 2, .fade_time = 0.2F, .blend = blend, .min_layer = 0, .max_layer = 0}).value();
        for (const View& view : whole_pixel_views) {
            world.step();
            world.draw(view, list);
            blur.update(list);
            host->clear(dusk);
            EXPECT_EQ(to_string(game().draw_blurred(list, blur)), "");
            const Image found = host->read();
            Canvas canvas = Canvas::create(host->like_target()).value();
            canvas.clear(dusk);
            canvas.draw(list, blur);
            const std::vector<Color> wanted = as_stored(canvas);
            EXPECT_TRUE(std::equal(wanted.begin(), wanted.end(), found.pixels.begin(),
                                   [](Color a, Color b) { return distance(a, b) <= tolerance; }));
            EXPECT_GT(against_canvas(found, dusk).outliers, 100) << "it is not blurred";
        }
    }
    const int made = tally.textures_made;
    host->draw(list);
    EXPECT_TRUE(is_software() || (made > 0 && tally.textures_freed == made));
}

TEST_P(TexturedAdapter, TheGamesSoftTexturesAreCloseWhetherPremultipliedOrNot) {
    for (const Texture& texture :
         {game().make_texture(glow(), false), game().make_texture(premultiplied(glow()), true)}) {
        for (const char* blend : {"blend = 'normal'", "blend = 'add'"}) {
            const std::string look =
                "draw = 'sprite'\nsprite = 'glow'\nsize = [6, 20]\ncolor = '#80ffc0'\nalpha = [0.1, 1]\n";
            expect_close(scene_of({spray(look + blend, {.images = pictures.images, .textures = {{"glow", texture}}})}),
                         dusk);
        }
    }
}

TEST_P(TexturedAdapter, TheGamesTextureTakesTheFilterAndEveryBlendOrTheReasonIsGiven) {
    const Image art = pixel_art(5, 4);
    for (const bool is_premultiplied : {false, true}) {
        game().expect_filter(is_premultiplied ? Filter::linear : Filter::nearest);
        const Resources resources = {.images = {{"art", art}},
                                     .textures = {{"art", game().make_texture(art, is_premultiplied)}}};
        for (const std::string& blend : blends) {
            SCOPED_TRACE(blend);
            // Between an opaque texel and a clear one, only premultiplied colours mix rightly.
            const std::string filter = is_premultiplied ? "'linear'" : "'nearest'";
            const std::string look = "draw = 'sprite'\nsprite = 'art'\nsize = 15\nalpha = 0.6\nfilter = " + filter;
            const World world = scene_of({spray(std::string(look).append("\nblend = ").append(blend), resources)});
            if (!is_software() && !GetParam().name.starts_with("opengl") && !is_premultiplied &&
                (blend == "'multiply'" || blend == "'screen'")) {
                world.draw(whole_pixel_views[0], list);
                EXPECT_NE(to_string(host->draw(list)).find("must be premultiplied"), std::string::npos);
            } else {
                expect_close(world, {120, 130, 140});
            }
        }
    }
}

TEST_P(TexturedAdapter, ASpriteThatHasOnlyATextureIsDrawnOrTheReasonIsGiven) {
    constexpr Color glass = {255, 100, 0, 102};
    for (const bool is_premultiplied : {false, true}) {
        const Image block = {8, 8, std::vector(64, is_premultiplied ? premultiply(glass) : glass)};
        World world;
        world.play(single("draw = 'sprite'\nsprite = 's'", "",
                          {.textures = {{"s", game().make_texture(block, is_premultiplied)}}}));
        world.step();
        world.draw(whole_pixel_views[0], list);
        host->clear({0, 0, 200});
        const bool is_possible = !(is_software() && is_premultiplied);
        EXPECT_EQ(host->draw(list).empty(), is_possible);
        const std::vector<Color> pixels = host->read().pixels;
        const auto is_mixed = [](Color pixel) { return distance({pixel.r, pixel.g, pixel.b}, {102, 40, 120}) <= 1; };
        EXPECT_EQ(std::count_if(pixels.begin(), pixels.end(), is_mixed), is_possible ? 64 : 0);
    }
}

TEST_P(TexturedAdapter, OnBlackAnAdditiveSpriteEqualsANormalOneAtEveryAlpha) {
    Image ramp = {8, 8};
    for (int i = 0; i < 64; ++i) {
        ramp.pixels.push_back({255, 128, 37, static_cast<std::uint8_t>(255 - 4 * i)});
    }
    for (const Resources& resources :
         {Resources{.images = {{"s", ramp}}}, Resources{.textures = {{"s", game().make_texture(ramp, false)}}}}) {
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

TEST_P(TexturedAdapter, TheGamesStateNeitherMattersNorChangesButItsClipApplies) {
    const Resources own = {.images = pictures.images,
                           .textures = {{"art", game().make_texture(pictures.images.at("art"), false)}}};
    const World world = scene_of({spray("draw = 'circle'\nsize = 8"), spray("draw = 'sprite'\nsprite = 'art'", own),
                                  spray("draw = 'sprite'\nsprite = 'art'\nblend = 'add'")});
    constexpr Region clip = {30, 20, 60, 50};
    host->clear(dusk);
    game().set_clip(clip);
    game().upset_state();
    const std::vector<long> before = game().state();
    world.draw(whole_pixel_views[2], list);
    host->draw(list);
    const Difference difference = against_canvas(host->read(), dusk, clip);
    EXPECT_TRUE(difference.drawn > 200 && difference.unequal == 0) << difference.unequal;

    scene_of({spray("draw = 'sprite'\nsprite = 'art'\ncolor = 8", {.textures = own.textures})})
        .draw(whole_pixel_views[2], list);
    host->draw(list);
    EXPECT_EQ(game().state(), before);
}

TEST_P(TexturedAdapter, AnImageIsUploadedOnceAndFreedAfterItsEffects) {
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

} // namespace
} // namespace motes::test
