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

static void test_frames(motes_effect effect) {
    const motes_animation animation = motes_bake(effect, NULL);
    motes_color pixels[3][36] = {0};
    motes_color* frames[] = {pixels[0], pixels[1], pixels[2]};
    CHECK(motes_animation_draw_frames(animation, frames, 2));
    CHECK(pixels[1][21].r == 255 && pixels[1][21].a == 128 && pixels[2][21].a == 0);
    CHECK(!motes_animation_draw_frames(animation, frames, 99) && heard(1, MOTES_PROBLEM_BAD_CALL));
    frames[1] = NULL;
    CHECK(!motes_animation_draw_frames(animation, frames, 2) && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_animation_destroy(animation);
}

static void test_conversions(void) {
    motes_vertex vertices[3] = {{0, 0, 0, 0, {64, 0, 0, 128}}, {1, 0, 0, 0, {0, 0, 0, 0}}, {2, 0, 0, 0, {0, 51, 0, 0}}};
    CHECK(motes_unpremultiply(&vertices[0].color, 3, sizeof *vertices));
    CHECK(vertices[0].color.r == 128 && vertices[1].color.r == 0 && vertices[1].x == 1);
    CHECK(vertices[2].color.g == 255 && vertices[2].color.a == 51);
    CHECK(!motes_unpremultiply(&vertices[0].color, 3, 3) && heard(1, MOTES_PROBLEM_BAD_CALL));
    CHECK(!motes_unpremultiply(NULL, 3, 4) && heard(1, MOTES_PROBLEM_BAD_CALL));

    motes_color row[3] = {{9, 8, 7, 6}};
    CHECK(motes_bleed_edges(row, 3, 1) && row[1].r == 9 && row[1].a == 0 && row[2].r == 0);
    CHECK(!motes_bleed_edges(row, 3, -1) && heard(1, MOTES_PROBLEM_BAD_CALL));

    static uint16_t indices[6 * 16384];
    const uint16_t last[] = {65532, 65533, 65534, 65532, 65534, 65535};
    CHECK(motes_fill_quad_indices(indices, 16384) && memcmp(&indices[98298], last, sizeof last) == 0);
    CHECK(!motes_fill_quad_indices(indices, 16385) && heard(1, MOTES_PROBLEM_BAD_CALL));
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
    test_frames(effect);
    test_conversions();
    test_straight_alpha(effect);
    motes_effect_destroy(effect);
}
