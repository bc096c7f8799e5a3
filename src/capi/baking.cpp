// Animations, and their files.
#include "capi/handles.hpp"
#include "capi/instances.hpp"
#include "motes/bake.hpp"

namespace motes::capi {
namespace {

static_assert(static_cast<int>(SheetLayout::atlas) == MOTES_SHEET_ATLAS);

Table<Animation>& animations() {
    return table<Animation>("animation");
}

std::optional<Size> size_of(int width, int height) {
    return given_if(width != 0 || height != 0, Size{width, height});
}

BakeDef bake_def(const motes_bake_def& given) {
    BakeDef def = {.world = {.tick_rate = given.tick_rate, .seed = given.seed, .log = report},
                   .play = play_options({}, or_defaults(given.play, MOTES_PLAY_OPTIONS_INIT)),
                   .wind = {given.wind_x, given.wind_y},
                   .move = {given.move_x, given.move_y},
                   .camera = {given.camera_x, given.camera_y},
                   .pan = {given.pan_x, given.pan_y},
                   .size = size_of(given.width, given.height),
                   .max_size = size_of(given.max_width, given.max_height),
                   .scale = given.scale,
                   .time = given_if(given.has_time, given.time),
                   .seconds = given_if(given.seconds != 0, given.seconds),
                   .fps = given_if(given.fps != 0, given.fps),
                   .frame_count = given_if(given.frame_count != 0, given.frame_count),
                   .loop = given.loop,
                   .background = from_c(given.background),
                   .palette = colors_from(given.palette, given.palette_count, "palette"),
                   .dither = given.dither,
                   .blur = given.blur,
                   .colliders = given.colliders,
                   .outline = given_if(given.outline.a != 0, from_c(given.outline))};
    if (given.progress != nullptr) {
        def.progress = [tell = given.progress, context = given.progress_context](int done, int count) {
            return tell(done, count, context);
        };
    }
    return def;
}

SheetDef sheet_def(const motes_sheet_def& given) {
    return {.layout = static_cast<SheetLayout>(checked(given.layout, MOTES_SHEET_ATLAS, "layout")),
            .padding = given_if(given.has_padding, given.padding),
            .columns = given.columns,
            .cell = size_of(given.cell_width, given.cell_height),
            .max_size = {given.max_width, given.max_height},
            .bleed = given.bleed};
}

ByteSink sink_to(motes_write_function* write, void* file) {
    needed(write, "write");
    return [=](std::string_view bytes) { return write(bytes.data(), bytes.size(), file); };
}

bool is_written(const Diagnostics& errors) {
    std::for_each(errors.begin(), errors.end(), report);
    return errors.empty();
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_animation motes_bake(motes_effect effect, const motes_bake_def* def) {
    return guarded(__func__, [&] {
        const motes_bake_def given = or_defaults(def, MOTES_BAKE_DEF_INIT);
        Result<Animation> baked = bake(effects().get(effect.id).effect, bake_def(given));
        if (!succeeded(baked)) {
            return motes_animation{};
        }
        baked.value().name = given.name != nullptr ? given.name : "";
        return motes_animation{animations().add(std::move(baked.value()))};
    });
}

void motes_animation_destroy(motes_animation animation) {
    guarded(__func__, [&] { animations().remove(animation.id); });
}

bool motes_animation_get_info(motes_animation animation, motes_animation_info* info) {
    return guarded(__func__, [&] {
        const auto it = animations().use(animation.id);
        return fill(info, "info",
                    {0, it->width, it->height, it->frame_count, it->fps, it->anchor.x, it->anchor.y, it->loops,
                     static_cast<motes_blend>(it->blend)});
    });
}

bool motes_animation_draw_frames(motes_animation animation, motes_color* const* frames, size_t count) {
    return guarded(__func__, [&] {
        const auto it = animations().use(animation.id);
        if (count == 0 || count > static_cast<std::size_t>(it->frame_count)) {
            throw BadCall{"got a count that is not from 1 to the animation's frame_count"};
        }
        for (const motes_color* const frame : needed(frames, count, "frames")) {
            needed(frame, "a frame");
        }
        std::size_t drawn = 0;
        return is_written(it->draw([&](const Image& frame) {
            std::copy_n(to_c(frame.pixels.data()), frame.pixels.size(), frames[drawn]);
            return ++drawn < count;
        }));
    });
}

bool motes_write_apng(motes_animation animation, motes_write_function* write, void* file) {
    return guarded(__func__,
                   [&] { return is_written(write_apng(*animations().use(animation.id), sink_to(write, file))); });
}

bool motes_write_sheet(const motes_animation* clips, size_t count, const motes_sheet_def* def,
                       motes_write_function* write, void* png_file, void* json_file) {
    return guarded(__func__, [&] {
        const motes_sheet_def given = or_defaults(def, MOTES_SHEET_DEF_INIT);
        const std::string_view image_file = needed(given.image_file, "image_file");
        const std::string_view key_prefix = needed(given.key_prefix, "key_prefix");
        const ByteSink to_png = sink_to(write, png_file);
        std::vector<Animation> all;
        for (const motes_animation clip : needed(clips, count, "clips")) {
            all.push_back(*animations().use(clip.id));
        }
        const Result<SpriteSheet> sheet = make_sheet(all, sheet_def(given));
        if (!succeeded(sheet) || !is_written(write_png(sheet.value().image, to_png, sheet.value().palette))) {
            return false;
        }
        if (!sink_to(write, json_file)(sheet_json(sheet.value(), image_file, key_prefix))) {
            report({Problem::cannot_write, "cannot write the JSON"});
            return false;
        }
        return true;
    });
}
