// What every adapter must draw as a Canvas does.
#include "fixture.hpp"

namespace motes::test {
namespace {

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
            if (!is_software() && !darkens && host->like_target().format == PixelFormat::rgba8) {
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
    EXPECT_EQ(tally.draws, is_software() || !GetParam().issues_calls ? 0 : 4);
}

TEST_P(Adapter, TheBuiltInSpriteEffectsAreClose) {
    for (const char* name :
         {"clouds", "leaves", "stars", "fire", "explosion", "smoke", "magic", "frost", "shockwave", "slash"}) {
        SCOPED_TRACE(name);
        expect_close(scene_of({load_builtin_effect(name).value()}), dusk);
    }
}

TEST_P(Adapter, MaterialsAreClose) {
    const std::string puffs = "draw = 'sprite'\nsprite = 'puff'\nsize = [12, 40]\nspin = [-90, 90]\n";
    const std::string ribbon = "draw = 'ribbon'\nsize = 14\nlaunch_scale = { x = 0, y = 0.3 }\ndrift.x = 60\n";
    for (const std::string& look :
         {puffs + "dissolve = { edge = 0.15, edge_color = 9 }",
          puffs + "additive = { from = 1, to = 0 }\ncolor = '#804020'",
          puffs + "color_map = { colors.gradient = [1, 8, 10], brightness = { from = 1, to = 0 } }",
          puffs + "color = 11\nmerge = { outline = 2 }", puffs + "color = 2\nbloom.strength = 2",
          std::string("draw = 'circle'\nsize = 9\nmerge = { outline = 1, colors.steps = [3, 11, 7] }"),
          ribbon + "ribbon = { softness = 0.6, turns = 'round' }",
          ribbon + "sprite = 'glow'\nfilter = 'linear'\nribbon = { tile = 20, scroll = 9 }",
          puffs + "material = { name = 'that the game has no shader for' }"}) {
        SCOPED_TRACE(look);
        expect_close(scene_of({spray(look)}), dusk);
    }
}

TEST_P(Adapter, DistortionBendsWhatWasDrawnBeforeIt) {
    const Effect behind = spray("draw = 'sprite'\nsprite = 'glow'\nsize = 40");
    const World world =
        scene_of({behind, spray("draw = 'sprite'\nsprite = 'smoke'\nsize = 40\nalpha = 0.4\ndistortion = {}")});
    const Image bent = render(world, whole_pixel_views[0], dusk);
    EXPECT_EQ(bent.pixels != render(scene_of({behind}), whole_pixel_views[0], dusk).pixels, GetParam().distorts);
    if (GetParam().distorts) {
        expect_close(world, dusk);
    }
}

TEST_P(Adapter, ABlurKeepsItsTrailFromFrameToFrameWithNoFurtherCalls) {
    World world;
    const Instance fire = world.play(load_builtin_effect("fire").value(), {.position = {0, 20}});
    Canvas canvas = Canvas::create(host->like_target()).value();
    const View& view = whole_pixel_views[2];
    for (int frame = 0; frame < 24; ++frame) {
        if (frame == 21) {
            world.kill(fire);
        }
        world.step();
        const Image found = render(world, view, dusk);
        canvas.clear(dusk);
        canvas.draw(list);
        const Image wanted = canvas.to_image();
        int drawn = 0;
        int outliers = 0;
        for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
            drawn += wanted.pixels[i] != wanted.pixels[0] ? 1 : 0;
            outliers += distance(found.pixels[i], wanted.pixels[i]) > tolerance ? 1 : 0;
        }
        ASSERT_TRUE(drawn > 200 && outliers <= drawn / 50) << frame << ": " << outliers << " of " << drawn;
    }
    EXPECT_TRUE(list.batches().empty() && pixel_at(host->read(), 0, 20) != pixel_at(host->read(), -70, 50));
}

TEST_P(Adapter, SlicesOfASortedListAndRotatedViewsAreExact) {
    const World world =
        scene_of({spray("color = 8"), spray("draw = 'circle'\nsize = 9\ncolor = 3"),
                  spray("draw = 'streak'\nstreak = 0.3\ncolor = 4"), spray("draw = 'sprite'\nsprite = 'art'")});
    world.draw(whole_pixel_views[1], list, {.sort = Sort::particles});
    host->clear(dusk);
    EXPECT_EQ(to_string(host->draw_slice(list, {.up_to = 4})), "");
    EXPECT_GT(against_canvas(host->read(), dusk).unequal, 100);
    EXPECT_EQ(to_string(host->draw_slice(list, {.after = 4})), "");
    EXPECT_EQ(against_canvas(host->read(), dusk).unequal, 0);
    expect_exact(world, {{.width = target_width, .height = target_height, .zoom = 2, .rotation = 270}});
}

TEST_P(Adapter, PixelArtIsExactInACallThatItSharesWithSoftShapes) {
    const World world = scene_of({spray("draw = 'sprite'\nsprite = 'spark'\nalpha = 0"), spray("color = 8"),
                                  spray("draw = 'circle'\nsize = [1, 40]\ncolor = 3"),
                                  spray("draw = 'streak'\nstreak = 0.3\ncolor = 4")});
    expect_exact(world, whole_pixel_views);
    expect_exact(world, fractional_views);
    EXPECT_EQ(list.calls().size(), 1U);
}

TEST_P(Adapter, MoreRectanglesThanShortIndicesCanNameAreExact) {
    World world = with(emitter("bursts = [{ count = 40000 }]\nshape = { type = 'box', width = 150, height = 110 }\n"
                               "color = { pick = [3, 8, 9, 12] }",
                               top_of_file));
    expect_exact(world, {whole_pixel_views[0]});
}

} // namespace
} // namespace motes::test
