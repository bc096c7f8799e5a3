/* Animations and their files. */
#include "check.h"

#include <string.h>

/* A red square of 4 x 4 that lasts for half a second. */
#define SQUARE "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 0.5\ndraw = 'square'\nsize = 4\ncolor = '#ff000080'"

struct file {
    char bytes[16384];
    size_t size, room;
};

static bool append(const void* bytes, size_t size, void* context) {
    struct file* const file = context;
    if (file->size + size > file->room) {
        return false;
    }
    for (size_t i = 0; i < size; ++i) {
        file->bytes[file->size++] = ((const char*)bytes)[i];
    }
    return true;
}

static bool go_on(int done, int count, void* context) {
    return done < count && done < *(const int*)context;
}

static void test_files(motes_effect effect) {
    int patience = 100;
    motes_bake_def def = MOTES_BAKE_DEF_INIT;
    def.name = "red";
    def.fps = 10;
    def.scale = 2;
    const motes_animation fitted = motes_bake(effect, &def);
    motes_animation_info info = MOTES_ANIMATION_INFO_INIT;
    CHECK(motes_animation_get_info(fitted, &info) && info.width == 6 && info.height == 6 && !info.loops);
    CHECK(info.frame_count == 5 && info.fps == 10 && info.anchor_x == 3);

    struct file png = {"", 0, sizeof png.bytes - 1};
    struct file json = png;
    CHECK(motes_write_apng(fitted, append, &png) && memcmp(png.bytes + 37, "acTL\0\0\0\5", 8) == 0);
    png.size = 0;
    motes_sheet_def sheet = MOTES_SHEET_DEF_INIT;
    sheet.columns = 5;
    CHECK(motes_write_sheet(&fitted, 1, &sheet, append, &png, &json));
    CHECK(memcmp(png.bytes + 12, "IHDR\0\0\0\x3c\0\0\0\x0c", 12) == 0);
    CHECK(strstr(json.bytes, "\"red\"") != NULL && strstr(json.bytes, "\"sheet.png\"") != NULL);

    json.room = 0;
    CHECK(!motes_write_sheet(&fitted, 1, NULL, append, &png, &json) && heard(1, MOTES_PROBLEM_CANNOT_WRITE));
    CHECK(!motes_write_apng(fitted, append, &json) && heard(1, MOTES_PROBLEM_CANNOT_WRITE));
    CHECK(!motes_write_apng(fitted, NULL, NULL) && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_animation_destroy(fitted);
    CHECK(!motes_write_apng(fitted, append, &png) && heard(1, MOTES_PROBLEM_BAD_CALL));

    def.width = def.height = 8;
    def.seconds = 1;
    def.progress = go_on;
    def.progress_context = &patience;
    const motes_animation cancelled = motes_bake(effect, &def);
    patience = 3;
    CHECK(cancelled.id != 0 && !motes_write_apng(cancelled, append, &png) && heard(1, MOTES_PROBLEM_CANCELLED));
    motes_animation_destroy(cancelled);
    def.height = 0;
    CHECK(motes_bake(effect, &def).id == 0 && heard(1, MOTES_PROBLEM_OUT_OF_RANGE));
}

static void test_straight_alpha(motes_effect effect) {
    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    motes_canvas_def def = MOTES_CANVAS_DEF_INIT;
    def.width = def.height = 2;
    const motes_canvas canvas = motes_canvas_create(&def);
    motes_world_play(world, effect, -100, -100, NULL);
    run(world, 1);
    draw(world, list, NULL);
    motes_canvas_draw(canvas, list);
    motes_color pixels[4];
    CHECK(!motes_canvas_to_image(canvas, pixels, 3) && heard(1, MOTES_PROBLEM_BAD_CALL));
    CHECK(motes_canvas_to_image(canvas, pixels, 4) && pixels[3].r == 255 && pixels[3].a == 128);
    CHECK(motes_canvas_get_row(canvas, 1)[4] == 128);
    motes_canvas_destroy(canvas);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
}

void test_baking(void) {
    const motes_effect effect = effect_from(MOTES_DEFAULT_LOADER, SQUARE);
    test_files(effect);
    test_straight_alpha(effect);
    motes_effect_destroy(effect);
}
