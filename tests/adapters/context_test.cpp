// What becomes of an adapter, and of the game's own things, when the game loses its graphics context and makes another.
#include "fixture.hpp"

namespace motes::test {
namespace {

// Between them they need every kind of texture that an adapter makes.
World busy_scene() {
    const std::string puffs = "draw = 'sprite'\nsprite = 'puff'\nsize = 20\n";
    return scene_of({spray("draw = 'sprite'\nsprite = 'art'"), spray("color = 8"), spray(puffs + "bloom.strength = 2"),
                     spray(puffs + "distortion = {}")});
}

// Enough to be given every name and address that the adapter's had.
World scene_of_the_games_textures(TexturedHost& game) {
    std::vector<Effect> effects;
    for (int i = 0; i < 12; ++i) {
        const Image art = pixel_art(3 + i, 4);
        effects.push_back(spray("draw = 'sprite'\nsprite = 's'\ndrift.x = " + std::to_string(9 * i - 50),
                                {.images = {{"s", art}}, .textures = {{"s", game.make_texture(art, false)}}}));
    }
    return scene_of(effects);
}

TEST_P(LostContext, DestroyingTheOldAdapterHarmsNothingInTheNewContext) {
    const World world = busy_scene();
    const Image before = render(world, whole_pixel_views[0], dusk);
    game().lose_context();
    const World own = scene_of_the_games_textures(game());
    game().replace_adapter();
    expect_exact(own, {whole_pixel_views[0]});
    EXPECT_TRUE(render(world, whole_pixel_views[0], dusk).pixels == before.pixels);
    EXPECT_EQ(to_string(heard), "");
}

TEST_P(LostContext, AnAdapterThatIsKeptDrawsAsBefore) {
    const World world = busy_scene();
    const Image before = render(world, whole_pixel_views[0], dusk);
    EXPECT_GT(against_canvas(before, dusk).drawn, 200);
    for (int loss = 0; loss < 2; ++loss) {
        game().lose_context_and_keep_adapter();
        const World own = scene_of_the_games_textures(game());
        EXPECT_TRUE(render(world, whole_pixel_views[0], dusk).pixels == before.pixels);
        expect_exact(own, {whole_pixel_views[0]});
    }
    EXPECT_EQ(to_string(heard), "");
}

} // namespace
} // namespace motes::test
