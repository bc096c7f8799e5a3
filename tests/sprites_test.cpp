// The game's own textures and atlases, and the calls that batches are grouped into.
#include "support.hpp"

#include <climits>

namespace motes::test {
namespace {

constexpr Color red = {255, 0, 0};
constexpr Color green = {0, 255, 0};
const Image sheet = {4, 2, {red, green, white, white, red, green, white, red}};
constexpr Texture on_gpu = {.handle = 77, .width = 4, .height = 2};
const std::map<std::string, AtlasRegion> parts = {{"left", {"sheet", {0, 0, 2, 2}}}, {"dot", {"sheet", {3, 1, 1, 1}}}};

std::string sprite_emitter(const std::string& name, const std::string& more = "") {
    return "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'sprite'\nsprite = '" + name + "'\n" + more + "\n";
}

DrawList drawn(const std::vector<Effect>& effects) {
    World world;
    for (const Effect& effect : effects) {
        world.play(effect);
    }
    world.step();
    DrawList list;
    world.draw({.width = 8, .height = 8}, list);
    return list;
}

TEST(Sprites, ARegionOfAnImageHasItsOwnSizeAndPixels) {
    World world;
    world.play(effect_from(sprite_emitter("left"), {.images = {{"sheet", sheet}}, .regions = parts}));
    world.step();
    const Image image = picture(world, {.width = 8, .height = 8});
    EXPECT_EQ(lit(image), (Pixels{{-1, -1}, {0, -1}, {-1, 0}, {0, 0}}));
    EXPECT_TRUE(pixel_at(image, -1, 0) == red && pixel_at(image, 0, 0) == green);
}

TEST(Sprites, RegionsOfOneTextureShareACallAndHaveTheirOwnCoordinates) {
    const Resources resources = {.textures = {{"sheet", on_gpu}}, .regions = parts};
    const DrawList list =
        drawn({effect_from(sprite_emitter("left"), resources), effect_from(sprite_emitter("dot"), resources)});
    ASSERT_EQ(list.calls().size(), 1U);
    EXPECT_EQ(list.calls()[0].sprite->texture, on_gpu);
    Mesh mesh;
    ASSERT_TRUE(mesh.build(list, list.calls()[0].batches));
    std::vector<Vec2> corners;
    for (const std::size_t vertex : {0U, 2U, 4U, 6U}) {
        corners.push_back({mesh.vertices()[vertex].u, mesh.vertices()[vertex].v});
    }
    EXPECT_EQ(corners, (std::vector<Vec2>{{0, 0}, {0.5F, 1}, {0.75F, 0.5F}, {1, 1}}));

    Canvas canvas = Canvas::create({.width = 8, .height = 8}).value();
    canvas.clear(black);
    canvas.draw(list);
    EXPECT_EQ(lit(canvas.to_image()), Pixels{});
}

TEST(Sprites, OnlyAChangeOfPictureOrBlendStartsANewCall) {
    const Resources resources = {.images = {{"a", sheet}, {"same", sheet}, {"other", {2, 4, sheet.pixels}}}};
    const DrawList list = drawn(
        {single(""), single("draw = 'circle'"), single("draw = 'square'"), effect_from(sprite_emitter("a"), resources),
         effect_from(sprite_emitter("same") + sprite_emitter("other") + sprite_emitter("other", "blend = 'add'"),
                     resources)});
    std::vector<std::size_t> sizes;
    for (const DrawCall& call : list.calls()) {
        sizes.push_back(call.batches.size());
    }
    EXPECT_EQ(sizes, (std::vector<std::size_t>{3, 2, 1, 1}));
}

TEST(Sprites, ABadBindingIsNamed) {
    const auto message = [](const Resources& resources) {
        const Result<Effect> result = compile(read_effect(sprite_emitter("s")).value(), resources);
        EXPECT_FALSE(result);
        return to_string(result.diagnostics());
    };
    const auto with_region = [&](Region region) {
        return message({.textures = {{"sheet", on_gpu}}, .regions = {{"s", {"sheet", region}}}});
    };
    for (const Region region : {Region{3, 0, 2, 1}, {-1, 0, 1, 1}, {0, 0, 0, 1}, {1, 1, INT_MAX, INT_MAX}}) {
        EXPECT_NE(with_region(region).find("not inside \"sheet\", which is 4x2"), std::string::npos);
    }
    EXPECT_NE(message({.textures = {{"s", {}}}}).find("from 1 to 16384"), std::string::npos);
    EXPECT_NE(message({.images = {{"s", sheet}}, .textures = {{"s", {1, 8, 8}}}}).find("8x8"), std::string::npos);
    EXPECT_NE(message({.textures = {{"sheet", on_gpu}}, .regions = {{"s", {"shet"}}}}).find("mean \"sheet\""),
              std::string::npos);
}

TEST(Sprites, ALoadReadsOnlyThePicturesThatTheGameHasNotGiven) {
    std::vector<std::string> asked;
    const auto reader = [&](const std::string& path) {
        asked.push_back(path);
        return read_file(MOTES_SOURCE_DIR "/tests/data/dot.png");
    };
    const Resources resources = {.textures = {{"sheet", on_gpu}, {"whole.png", on_gpu}},
                                 .regions = {{"left", parts.at("left")}, {"corner", {"art/atlas.png", {0, 0, 1, 1}}}}};
    const std::string text = sprite_emitter("left") + sprite_emitter("whole.png") + sprite_emitter("corner");
    EXPECT_TRUE(load_effect_text(text, "fx/a.toml", {resources, reader}));
    EXPECT_EQ(asked, std::vector<std::string>{"fx/art/atlas.png"});
}

TEST(Sprites, AReaderIsAskedForAPathThatAnArchiveWouldKnow) {
    for (const auto& [file, sprite, wanted] :
         std::vector<std::array<std::string, 3>>{{"data/fx/a.toml", "../img/x.png", "data/img/x.png"},
                                                 {"data/fx/a.toml", R"(.\..\..\x.png)", "x.png"},
                                                 {"fx/a.toml", "../../x.png", "../x.png"},
                                                 {"../a.toml", "../x.png", "../../x.png"},
                                                 {"./a.toml", "./x.png", "./x.png"},
                                                 {"pak://fx/a.toml", "../x.png", "pak://x.png"},
                                                 {"/a.toml", "../x.png", "/../x.png"}}) {
        std::string asked;
        const auto reader = [&](const std::string& path) { return asked = path; };
        EXPECT_FALSE(load_effect_text(sprite_emitter(sprite), file, {.reader = reader}));
        EXPECT_EQ(asked, wanted);
    }
}

} // namespace
} // namespace motes::test
