// The C++ in the docs, compiled as it stands and run. The README's is built by installed_test.py.
#include "support/support.hpp"

#include "first-effect_1.inc"

#include <motes/bake.hpp>
#include <motes/import.hpp>

#include <SDL.h>

#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace motes::test {
namespace {

// The snippets name files from the project's root.
class Docs : public testing::Test {
protected:
    void SetUp() override { std::filesystem::current_path(MOTES_SOURCE_DIR); }
};

TEST_F(Docs, AForeignEffectLoads) {
#include "importing_1.inc"
    EXPECT_GT(after(smoke.value(), 30).size(), 50U);
}

TEST_F(Docs, TheFirstEffectShowsWhereItIsPlayed) {
    const std::string page = read_file("docs/tutorials/first-effect.md").value();
    const std::size_t start = page.find("format = 1");
    std::filesystem::current_path(testing::TempDir());
    std::ofstream("sparks.toml") << page.substr(start, page.find("```", start) - start);

    Image screen = {640, 480, std::vector(std::size_t{640} * 480, black)};
    SDL_Surface* const surface =
        SDL_CreateRGBSurfaceWithFormatFrom(screen.pixels.data(), 640, 480, 32, 4 * 640, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer* const renderer = SDL_CreateSoftwareRenderer(surface);
    const float camera_x = 320, camera_y = 240, hit_x = 420, hit_y = 200, dt = 0.05F;
    {
#include "first-effect_2.inc"
        // The game plays it, and then comes to its next frame.
#include "first-effect_4.inc"

#include "first-effect_3.inc"
        SDL_RenderPresent(renderer);
    }
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    std::filesystem::remove("sparks.toml");
    EXPECT_NE(pixel_at(screen, 100, -40), black);
}

TEST_F(Docs, TheCollisionGuideLeavesStainsAndShattersASprite) {
    const std::string page = read_file("docs/guides/collision.md").value();
    const std::size_t start = page.find("[[emitter]]");
    const Effect paint = effect_from(page.substr(start, page.find("```", start) - start));
    const Effect crumbs = load_effect("examples/game/crumbs.toml").value();
    std::vector<std::uint8_t> tiles(std::size_t{16} * 8, 0);
    std::fill(tiles.end() - 16, tiles.end(), 1);
    const Image sheet = {16, 8, std::vector(std::size_t{16} * 8, white)};
    const Vec2 crate_position = {30, 20}, enemy_centre = {64, 9};
    const double dt = 0.1;
    std::multiset<int> rows;
    const auto leave_stain = [&](int /*column*/, int row, Vec2 /*position*/, Color /*color*/) { rows.insert(row); };

#include "collision_1.inc"
    for (int frame = 0; frame < 20; ++frame) {
#include "collision_2.inc"
    }
    EXPECT_TRUE(rows.size() > 9 && rows.count(7) == rows.size());
#include "collision_3.inc"
    world.step();
    EXPECT_EQ(of("pixels", world.particles()).size(), 64U);
}

TEST_F(Docs, TheMatterGuideFillsACupAndBlastsIt) {
    const std::string page = read_file("docs/guides/matter.md").value();
    const std::size_t start = page.find("[[emitter]]");
    const std::array<Vec2, 4> cup = {{{-40, -200}, {-40, 0}, {40, 0}, {40, -200}}};
    const Vec2 bomb = {0, 0}, foot = {90, 0};
    World world;
    world.add_collider({Chain{cup}});
    world.play(effect_from(page.substr(start, page.find("```", start) - start)), {.position = {0, -90}});
    run(world, 240);
#include "matter_1.inc"
    EXPECT_TRUE(is_full);
    EXPECT_LT(spread_of(world.particles(), [](const Particle& it) { return it.velocity.y; }).low, -250);
}

TEST_F(Docs, TheFormulaGuideShowsItsExamplesAsTheyAre) {
    const std::string page = read_file("docs/guides/formulas.md").value();
    for (const auto& file : std::filesystem::directory_iterator("examples/formulas")) {
        const std::string text = read_file(file.path().string()).value();
        EXPECT_NE(page.find(text), std::string::npos) << file.path();
        EXPECT_LE(std::count(text.begin(), text.end(), '\n'), 15) << file.path();
    }
    World world;
    const Effect damage_number = load_effect("examples/formulas/damage_number.toml").value();
#include "formulas_1.inc"
    world.step();
    EXPECT_EQ(world.stats().particles, 3U);
}

TEST_F(Docs, TheBlurBurns) {
    World world;
    DrawList list;
    const double dt = 0.1;
    const View view = {.width = 64, .height = 64};
    Canvas canvas = Canvas::create({.width = 64, .height = 64}).value();
#include "looks_1.inc"
    EXPECT_GT(pixel_at(canvas.to_image(), 0, -6).r, 128);
    EXPECT_GT(blur.region().height, 20);
}

TEST_F(Docs, AnActorStandsBetweenParticles) {
    struct Actor {
        float y;
    };
    const std::array actors = {Actor{-20}, Actor{0}};
    World world = with(emitter("bursts = [{ count = 2 }]\noffset.y = '8 * index - 4'\ndraw = 'square'\nsize = 20\n"
                               "color = { steps = ['#f00', '#fff'], over = 'index' }"));
    DrawList list;
    const View view = {.width = 64, .height = 64};
    Canvas renderer = Canvas::create({.width = 64, .height = 64}).value();
    std::vector<Color> behind;
    const auto draw_actor = [&](const Actor&) { behind.push_back(pixel_at(renderer.to_image(), 0, 0)); };
#include "in-a-game_10.inc"
    EXPECT_EQ(behind, (std::vector{Color{0, 0, 0, 0}, red}));
    EXPECT_EQ(pixel_at(renderer.to_image(), 0, 0), white);
}

TEST_F(Docs, TheGuideAndThenTheRenderersRunFromTopToBottom) {
    const Vec2 player = {40, 30};
    const double dt = 0.2;
    const Texture atlas = {1, 64, 64};
    const std::map<std::string, std::string> archive = {
        {"fx/leaves.toml", "[[emitter]]\nrate = 1\ndraw = 'sprite'\nsprite = 'leaf.png'"}};
    std::vector<std::uint8_t> screen(std::size_t{128} * 128, 0);

#include "in-a-game_1.inc"
#include "in-a-game_2.inc"
#include "in-a-game_3.inc"
#include "in-a-game_4.inc"
#include "in-a-game_5.inc"
    EXPECT_EQ(world.param(shield, "radius"), ParamValue(9.0));
#include "in-a-game_6.inc"
    EXPECT_EQ(world.stats().instances, 2U);
#include "in-a-game_7.inc"
    EXPECT_EQ(world.stats().instances, 3U);
#include "in-a-game_8.inc"
    run(physics, 18);
    EXPECT_LT(physics.particles().at(0).position.y, 1);
#include "in-a-game_9.inc"
#include "renderers_1.inc"
    EXPECT_GT(std::count(screen.begin(), screen.end(), 12), 0);
#include "in-a-game_11.inc"
    run(world, 6);
    const Particle moth = world.particles().back();
    EXPECT_TRUE(moth.width == 5 && moth.velocity.y > 0);
#include "in-a-game_13.inc"
    EXPECT_TRUE(share > 0 && share < 1 && ms_a_tick > 0);
}

TEST_F(Docs, TheSnowRollsBackSeeksAndFollowsThePlayer) {
#include "time_1.inc"
    EXPECT_EQ(world.stats().ticks, 0U);
#include "time_2.inc"
    EXPECT_EQ(world.time(snow), 35999.5);
    Vec2 camera = {1e6, 0.5};
#include "time_3.inc"
    world.step();
    EXPECT_LE(std::abs(world.particles().at(0).position.x), 320);
}

TEST_F(Docs, ATorchIsBaked) {
#include "baking_1.inc"
    EXPECT_TRUE(errors.empty() && gif.starts_with("GIF89a") && gif.ends_with(';'));
    EXPECT_NE(json.find("\"to\":11"), std::string::npos);
}

TEST_F(Docs, ThreadsCanBeLentOrPooled) {
#include "in-a-game_12.inc"
    World lent({.parallel_for = jobs});
    for (World* const each : {&crowd, &lent}) {
        each->play(emitter("rate = 2e6\nspeed = [0, 900]"));
        run(*each, 2);
    }
    EXPECT_EQ(crowd.hash(), lent.hash());
    frame.draw(list_of(crowd, {.width = 640, .height = 360}));
    EXPECT_EQ(pixel_at(frame.to_image(), 0, 0), white);
}

TEST_F(Docs, TheReservedBlockHoldsItsBudget) {
#include "limits_1.inc"
    world.play(emitter("rate = 1e6"));
    run(world, 9);
    EXPECT_EQ(world.stats().particles, 20000U);
}

} // namespace
} // namespace motes::test
