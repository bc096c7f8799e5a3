// What sprites are made from, and the calls that batches are grouped into.
#include "support/support.hpp"

#include <climits>

namespace motes::test {
namespace {

constexpr Color green = {0, 255, 0};
const Image small_sheet = {4, 2, {red, green, white, white, red, green, white, red}};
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
    world.play(effect_from(sprite_emitter("left"), {.images = {{"sheet", small_sheet}}, .regions = parts}));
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
    const Resources resources = {
        .images = {{"a", small_sheet}, {"same", small_sheet}, {"other", {2, 4, small_sheet.pixels}}}};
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
        const Result<Effect> result = compile(parse_effect(sprite_emitter("s")).value(), resources);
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
    EXPECT_NE(message({.images = {{"s", small_sheet}}, .textures = {{"s", {1, 8, 8}}}}).find("8x8"), std::string::npos);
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

TEST(Sprites, FramesOfTheGamesTextureKeepTheirPlacesAndAChangeOfFilterStartsACall) {
    const std::string book = "[[sprite]]\nname = 'half'\nimage = 'sheet'\nregion = { x = 2, width = 2, height = 2 }\n"
                             "rows = 2\n[[sprite]]\nname = 's'\nframes = ['dot', 'half']\n";
    const DrawList list = drawn(
        {effect_from(book + sprite_emitter("s", "flipbook = { start = 1 }") + sprite_emitter("s", "filter = 'linear'"),
                     {.textures = {{"sheet", on_gpu}}, .regions = parts})});
    ASSERT_EQ(list.calls().size(), 2U);
    EXPECT_EQ(list.calls()[0].sprite->frames, (std::vector<Region>{{3, 1, 1, 1}, {2, 0, 2, 1}, {2, 1, 2, 1}}));
    Mesh mesh;
    ASSERT_TRUE(mesh.build(list, list.calls()[0].batches));
    EXPECT_TRUE(mesh.vertices()[0].u == 0.5F && mesh.vertices()[0].v == 0.5F && mesh.vertices()[2].v == 1);
}

TEST(Sprites, ANameIsTheFilesThenTheGamesThenASoftShapes) {
    const auto width = [](const std::string& top, const Resources& resources) {
        return after(load_effect_text(top + sprite_emitter("glow"), "", {resources}).value(), 1).at(0).width;
    };
    EXPECT_EQ(width("", {}), 64);
    EXPECT_EQ(width("", {.images = {{"glow", small_sheet}}}), 4);
    EXPECT_EQ(width("[[sprite]]\nname = 'glow'\nimage = 'glow'\ncolumns = 2\n", {.images = {{"glow", small_sheet}}}),
              2);
}

TEST(Sprites, RowsOfTextCanBeTypedInManyWaysAndServeAsAMask) {
    const auto rows = [](const std::string& typed) {
        return parse_effect("palette = 'pico8'\n[[emitter]]\n[[sprite]]\nname = 's'\npixels = " + typed)
            .value()
            .sprites.at(0)
            .pixels;
    };
    for (const char* typed : {"['.#.', '8a8']", "'''\n.#.\n8a8'''", "\"\"\"\r\n\t.#.  \r\n\t8a8\r\n\t\"\"\"",
                              "'''.#.\n     8a8\n\n'''", "'''\n\n  .#.\n  8a8\n'''", R"(".#.\n8a8")"}) {
        EXPECT_EQ(rows(typed), (std::vector<std::string>{".#.", "8a8"})) << typed;
    }
    const World world = with(emitter("bursts = [{ count = 99 }]\nshape = { type = 'mask', image = 's' }",
                                     "[[sprite]]\nname = 's'\npixels = ['#. | ##', '.# | ##']"));
    EXPECT_EQ(lit(picture(world, {.width = 8, .height = 8})), (Pixels{{-1, -1}, {0, 0}}));
}

TEST(Sprites, ALookThatWouldNotShowGetsOneMessage) {
    for (const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
             {"draw = 'sprite'\nsprite = 'smoke'\nflipbook = { rate = 9 }", "only one frame"},
             {"draw = 'sprite'\nsprite = ['glow', 'ring']", "pick"},
             {"draw = 'sprite'\nsprite = 'explosion'", "\"explosion.png\"?"},
             {"draw = 'circle'\nheight = 3", "\"square\""},
             {"hue = 30", "white"},
             {"blend = 'multiply'\n[blur]", "only darken"},
             {"[blur]\nmin_layer = 1", "no emitter"},
             {"[blur]\ncolors = ['#000', '#f00']", "expected { gradient = [...] } or { steps = [...] }, not a list"}}) {
        const Diagnostics found = load_effect_text("[[emitter]]\n" + keys).diagnostics();
        EXPECT_TRUE(found.size() == 1 && found[0].line > 1 && found[0].message.find(cause) != std::string::npos)
            << to_string(found);
    }
}

TEST(Sprites, EachMistakeInADefinitionGetsOneErrorOnItsLine) {
    for (const auto& [keys, line, cause] : std::vector<std::tuple<std::string, int, std::string>>{
             {"pixels = '''\n  ##\n  ###\n  ##\n'''", 5, "ragged: this one is 3 pixels wide, but the first is 2"},
             {"pixels = [\n'##',\n'##',\n'#']", 6, "ragged"},
             {"pixels = '''\n#|##\n##|#'''", 5, "in frame 1"},
             {"pixels = '''\n#|#\n#\n'''", 5, "has 1 frame"},
             {"pixels = '''\n#\n #\n'''", 5, "write . for a clear pixel"},
             {"pixels = '''\n#\n\n#\n'''", 5, "side by side"},
             {"pixels = '|#|'", 3, "between two frames"},
             {"pixels = '#█'", 3, "\"█\" is not a pixel"},
             {"pixels = '#1'", 3, "there is none"},
             {"palette = ['#fff']\npixels = '0B'", 4, "entry 11"},
             {"pixels = '#'\ncolumns = 2", 4, "only for an `image`"},
             {"pixels = '#'\nimage = 'sheet'", 1, "only one of"},
             {"", 1, "needs an `image`"},
             {"imag = 'sheet'", 3, "did you mean \"image\""},
             {"image = 'gone.png'", 3, "\"gone.png\": cannot read the file"},
             {"frames = [\n'sheet',\n'smok']", 5, "did you mean \"smoke\""},
             {"frames = ['s']", 3, "later sprites"},
             {"image = 'sheet'\nregion = { x = 3, width = 2, height = 1 }", 4, "not inside \"sheet\", which is 4x2"},
             {"image = 'sheet'\nregion = [0, 0, 2, 1]", 4, "width = ..."},
             {"image = 'sheet'\nregion = { width = 2 }", 4, "height: must be given"},
             {"image = 'sheet'\ncolumns = 3", 4, "4x2, which does not divide into 3"},
             {"image = 'sheet'\nrows = 0", 4, "at least 1"},
             {"image = 'sheet'\ncolumns = 2\ncount = 3", 5, "only 2 frames"},
             {"image = 'large'\ncolumns = 128\nrows = 64", 4, "more than 4096 frames"},
             {"frames = ['sheet', 'large']", 7, "in one texture"}}) {
        const Result<Effect> result =
            load_effect_text("[[sprite]]\nname = 's'\n" + keys + "\n" + sprite_emitter("s"), "f.toml",
                             {{.images = {{"sheet", small_sheet}}, .textures = {{"large", {1, 128, 128}}}}});
        const std::string text = to_string(result.diagnostics());
        EXPECT_TRUE(!result && result.diagnostics().size() == 1 &&
                    text.starts_with("f.toml:" + std::to_string(line) + ":") && text.find(cause) != std::string::npos)
            << keys << "\n"
            << text;
    }
}

} // namespace
} // namespace motes::test
