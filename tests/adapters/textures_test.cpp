// How adapters treat textures, their own and the game's, and the game's render state.
#include "fixture.hpp"
#include "texture_pool.hpp"

namespace motes::test {
namespace {

// Draws nothing, for as long as an adapter keeps a texture that it might use again.
void leave_idle(Host& host) {
    const DrawList empty;
    for (int i = 0; i < detail::most_idle_draws; ++i) {
        host.draw(empty);
    }
}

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

TEST_P(TexturedAdapter, ALinearFrameOfTheGamesAtlasNeitherBleedsNorFringes) {
    constexpr Color green = {0, 255, 0};
    for (const bool is_premultiplied : {false, true}) {
        // Red cells lie on each side of a green one, whose hole is clear red.
        Image sheet = {24, 8};
        for (int i = 0; i < 24 * 8; ++i) {
            sheet.pixels.push_back(i == 4 * 24 + 12 ? Color{255, 0, 0, 0} : i % 24 / 8 == 1 ? green : red);
        }
        game().expect_filter(Filter::linear);
        const Resources resources = {
            .textures = {{"sheet",
                          game().make_texture(is_premultiplied ? premultiplied(sheet) : sheet, is_premultiplied)}},
            .regions = {{"cell", {"sheet", {8, 0, 8, 8}}}}};
        for (const std::string look : {"bursts = [{ count = 1 }]\ndraw = 'sprite'",
                                       "bursts = [{ count = 2, even = true }]\ndraw = 'ribbon'\nshape = { type = "
                                       "'line', from.x = -40, to.x = 40 }"}) {
            const Image found =
                render(with(emitter(look + "\nsprite = 'cell'\nfilter = 'linear'\nsize = 64", "", resources)),
                       whole_pixel_views[0], black);
            EXPECT_GT(std::count(found.pixels.begin(), found.pixels.end(), green), 2000) << look;
            EXPECT_TRUE(std::all_of(found.pixels.begin(), found.pixels.end(), [](Color it) { return it.r <= 2; }))
                << look << is_premultiplied;
        }
    }
}

TEST_P(TexturedAdapter, AnEffectsOwnBlurAndAddedLightWorkWithTheGamesTexture) {
    const Texture texture = game().make_texture(pixel_art(5, 4), false);
    for (const auto& [keys, preamble] : {std::pair("", "blur.radius = 2"), {"additive = 1", ""}}) {
        const auto scene = [keys = keys, preamble = preamble](const Resources& resources) {
            return scene_of({emitter(std::string("rate = 40\nspeed = 40\ndraw = 'sprite'\nsprite = 'art'\n") + keys,
                                     preamble, resources)});
        };
        const Image found = render(scene({.textures = {{"art", texture}}}), whole_pixel_views[0], dusk);
        list = list_of(scene(pictures), whole_pixel_views[0]);
        const Difference difference = against_canvas(found, dusk);
        EXPECT_TRUE(difference.drawn > 200 && difference.outliers == 0) << keys << preamble;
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
    leave_idle(*host);
    EXPECT_TRUE(tally.textures_made > 0 && tally.textures_freed == tally.textures_made);
}

TEST_P(TexturedAdapter, ASteadyRunMakesNoTextureAndIdleOnesAreFreed) {
    const std::string puffs = "draw = 'sprite'\nsprite = 'puff'\nsize = 12\n";
    Blur blur = Blur::create({.radius = 1, .min_layer = 1}).value();
    std::optional world = scene_of({load_builtin_effect("fire").value(), spray(puffs + "merge = { outline = 2 }"),
                                    spray(puffs + "bloom.strength = 2"), spray(puffs + "distortion = {}"),
                                    spray("blend = 'multiply'"), spray("layer = 1")});
    run(*world, 120);
    const auto draw_frames = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            world->step();
            for (const View& view : {whole_pixel_views[0], View{.width = 50, .height = 40}}) {
                world->draw(view, list);
                blur.update(list);
                EXPECT_EQ(to_string(game().draw_blurred(list, blur)), "");
            }
        }
    };
    draw_frames();
    const Tally warm = tally;
    draw_frames();
    EXPECT_GE(warm.textures_made, 3);
    EXPECT_EQ(tally.textures_made, warm.textures_made);
    EXPECT_EQ(tally.textures_freed, 0);
    world.reset();
    list.clear();
    leave_idle(*host);
    EXPECT_EQ(tally.textures_freed, tally.textures_made);
}

TEST_P(TexturedAdapter, APictureShowsNothingOfTheOneThatHadItsTexture) {
    const auto body = [](int size, int color) {
        return with(single("draw = 'square'\nfilter = 'linear'\nbloom.radius = 2\nsize = " + std::to_string(size) +
                               "\ncolor = " + std::to_string(color),
                           top_of_file));
    };
    const View view = {.width = target_width, .height = target_height, .zoom = 1.3F, .snap = false};
    const Image fresh = render(body(9, 11), view, dusk);
    const int made = tally.textures_made;
    EXPECT_NE(render(body(24, 8), view, dusk).pixels, fresh.pixels);
    EXPECT_TRUE(render(body(9, 11), view, dusk).pixels == fresh.pixels);
    EXPECT_EQ(tally.textures_made, made);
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

TEST_P(TexturedAdapter, TheGamesTextureTakesTheFilterAndEveryBlend) {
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
            expect_close(world, {120, 130, 140});
        }
    }
}

TEST_P(TexturedAdapter, ASpriteThatHasOnlyATextureIsDrawn) {
    constexpr Color glass = {255, 100, 0, 102};
    for (const bool is_premultiplied : {false, true}) {
        const Image block = {8, 8, std::vector(64, is_premultiplied ? premultiply(glass) : glass)};
        World world;
        world.play(single("draw = 'sprite'\nsprite = 's'", "",
                          {.textures = {{"s", game().make_texture(block, is_premultiplied)}}}));
        world.step();
        world.draw(whole_pixel_views[0], list);
        host->clear({0, 0, 200});
        EXPECT_EQ(to_string(host->draw(list)), "");
        const std::vector<Color> pixels = host->read().pixels;
        const auto is_mixed = [](Color pixel) { return distance({pixel.r, pixel.g, pixel.b}, {102, 40, 120}) <= 1; };
        EXPECT_EQ(std::count_if(pixels.begin(), pixels.end(), is_mixed), 64);
    }
}

// Two emitters that show regions of one picture, which is a texture or an image.
World atlas_scene(Resources resources, const std::string& keys) {
    resources.regions = {
        {"a", {"sheet", {1, 2, 5, 4}}}, {"b", {"sheet", {13, 0, 3, 8}}}, {"c", {"sheet", {7, 1, 4, 4}}}};
    return scene_of({spray("draw = 'sprite'\nfilter = 'nearest'\nsprite = { pick = ['b', 'c'] }\n" + keys, resources),
                     spray("draw = 'sprite'\nfilter = 'nearest'\nsprite = 'a'\n" + keys, resources)});
}

Image glassy_sheet() {
    Image sheet = pixel_art(16, 8);
    for (std::size_t i = 0; i < sheet.pixels.size(); i += 2) {
        sheet.pixels[i].a /= 2;
    }
    return sheet;
}

TEST_P(TexturedAdapter, ABlurGetsThePixelsOfATextureFromItsFirstFrameAndTheGamesStateIsKept) {
    const Image sheet = glassy_sheet();
    const World twin = atlas_scene({.images = {{"sheet", sheet}}}, "");
    const std::array textures = {game().make_texture(sheet, false), game().make_texture(premultiplied(sheet), true)};
    game().set_clip({30, 20, 60, 50});
    game().upset_state();
    const std::vector<long> before = game().state();
    for (const Texture& texture : textures) {
        const World world = atlas_scene({.textures = {{"sheet", texture}}}, "");
        Blur blur = Blur::create({.radius = 2, .fade_time = 0.2F}).value();
        Blur wanted = Blur::create(blur.def()).value();
        blur.set_log(hear);
        for (const View& view : whole_pixel_views) {
            wanted.update(list_of(twin, view));
            world.draw(view, list);
            blur.update(list);
            EXPECT_EQ(to_string(game().draw_blurred(list, blur)), "");
            EXPECT_TRUE(blur.region().width > 0 && blur.picture().pixels == wanted.picture().pixels);
        }
    }
    EXPECT_EQ(to_string(heard), "");
    EXPECT_EQ(game().state(), before);
}

TEST_P(TexturedAdapter, ASpriteThatHasOnlyATextureMultipliesScreensAndSubtracts) {
    const Image sheet = glassy_sheet();
    constexpr Color grey = {120, 130, 140};
    for (const char* blend : {"blend = 'multiply'", "blend = 'screen'", "blend = 'subtract'"}) {
        const World world = atlas_scene({.textures = {{"sheet", game().make_texture(sheet, false)}}}, blend);
        const Image found = render(world, whole_pixel_views[2], grey);
        atlas_scene({.images = {{"sheet", sheet}}}, blend).draw(whole_pixel_views[2], list);
        const Difference difference = against_canvas(found, grey);
        EXPECT_TRUE(difference.drawn > 200 && difference.outliers <= difference.drawn / 50) << blend;
    }
}

TEST_P(TexturedAdapter, EffectsThatComeAndGoLeaveNothingBehindAndNeverShowAnothersPixels) {
    Blur blur = Blur::create({.radius = 0}).value();
    int kept = 0;
    for (int round = 0; round < 40; ++round) {
        const Color color = {static_cast<std::uint8_t>(5 * round), 200, 0};
        const Image block = {4, 4, std::vector(16, color)};
        const int made = tally.textures_made;
        const Resources resources = round % 4 < 2 ? Resources{.images = {{"s", block}}}
                                                  : Resources{.textures = {{"s", game().make_texture(block, false)}}};
        kept += tally.textures_made - made; // The game's own.
        with(single("draw = 'sprite'\nsprite = 's'", "", resources)).draw(whole_pixel_views[0], list);
        const std::weak_ptr<const Sprite> sprite = list.batches()[0].sprite;
        blur.update(list);
        host->clear(black);
        round % 2 == 0 ? host->draw(list) : game().draw_blurred(list, blur);
        EXPECT_EQ(pixel_at(host->read(), 0, 0), color);
        list.clear();
        EXPECT_TRUE(sprite.expired());
    }
    host->draw(list);
    EXPECT_EQ(tally.textures_made - tally.textures_freed, kept + (is_software() ? 2 : 1)) << "only spares are left";
    leave_idle(*host);
    EXPECT_EQ(tally.textures_made - tally.textures_freed, kept);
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
