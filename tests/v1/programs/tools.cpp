// Baking and importing.
#include "check.hpp"

#include <motes/bake.hpp>
#include <motes/import.hpp>

using namespace motes;

namespace {

void bake_an_effect() {
    const Effect effect = load_effect_text("[[emitter]]\nrate = 2\ndraw = 'square'\nsize = 4").value();
    const BakeDef def = {.world = {},
                         .play = {},
                         .wind = {},
                         .move = {},
                         .camera = {},
                         .pan = {},
                         .size = Size{8, 6},
                         .least_size = {},
                         .max_size = {},
                         .scale = 2,
                         .time = 0.0,
                         .seek = false,
                         .seconds = 1.0,
                         .fps = {},
                         .frame_count = 4,
                         .loop = true,
                         .background = {0, 0, 0, 0},
                         .palette = {},
                         .dither = true,
                         .blur = true,
                         .colliders = true,
                         .outline = Color{0, 0, 0},
                         .progress = [](int done, int count) { return done <= count || count == 0; }};
    const Animation baked = bake(effect, def).value();
    CHECK(baked.width == 8 && baked.height == 6 && baked.frame_count == 4 && baked.anchor == Vec2{4, 3} && baked.loops);
    Image first;
    const FrameSink keep = [&](const Image& frame) {
        first = frame;
        return false;
    };
    CHECK(baked.draw(keep).empty() && first.pixels.at(3 * 8 + 4) == Color() && enlarge(first, 3).width == 24);

    const Animation own = {.name = "own",
                           .width = 8,
                           .height = 6,
                           .scale = 2,
                           .frame_count = 4,
                           .fps = max_gif_fps,
                           .anchor = {4, 3},
                           .loops = true,
                           .blend = Blend::add,
                           .background = {0, 0, 0, 0},
                           .palette = {},
                           .draw = baked.draw};
    std::string file;
    const ByteSink sink = [&](std::string_view bytes) {
        file += bytes;
        return true;
    };
    CHECK(write_gif(own, sink).empty() && file.starts_with("GIF89a") && own.frame_count < max_baked_frames);
    file.clear();
    CHECK(write_apng(own, sink).empty() && parse_png(file).value().width == 16);

    const SpriteSheet sheet = make_sheet({&own, 1}, SheetDef{.layout = SheetLayout::grid,
                                                             .padding = 0,
                                                             .columns = 4,
                                                             .cell = {},
                                                             .max_size = {99, 99},
                                                             .exact_size = false,
                                                             .bleed = true})
                                  .value();
    const SheetClip& clip = sheet.clips.at(0);
    const SheetFrame& frame = clip.frames.at(1);
    CHECK(clip.name == "own" && clip.width == 16 && clip.height == 12 && clip.anchor == Vec2{8, 6} && clip.fps == 50 &&
          clip.loops && clip.blend == Blend::add);
    CHECK(frame.region == Region{16, 0, 16, 12} && frame.left == 0 && frame.top == 0 && sheet.image.width == 64);
    CHECK(write_png(sheet.image, sink, sheet.palette).empty() &&
          sheet_json(sheet, "own.png", "k").find("\"k3\"") != std::string::npos);
    CHECK(make_sheet({&own, 1}, {.layout = SheetLayout::atlas}));
}

void import_an_effect() {
    const FolderLister lister = list_folder;
    const ImportOptions options = {.textures = {"effects/sheet.png"},
                                   .pex_y_up = false,
                                   .strict = true,
                                   .reader = read_file,
                                   .lister = lister,
                                   .accepts_name = {}};
    const ImportedEffect imported = import_effect("effects/pixi.json", options).value();
    CHECK(imported.def.emitters.at(0).rate == Value(10) && imported.images.size() == 1 && !imported.comments.empty());
    CHECK(parse_effect(to_toml(imported)).value() == imported.def && load_foreign_effect("effects/pixi.json", options));
    CHECK(is_foreign_file(read_file("effects/pixi.json").value()));
}

} // namespace

int main() {
    bake_an_effect();
    import_an_effect();
    return failures;
}
