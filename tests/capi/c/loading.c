/* Readers, resources, diagnostics and hot reload. */
#include "check.h"

#include <stdio.h>
#include <string.h>

#define ONE_PARTICLE "[[emitter]]\nbursts = [{ count = 1 }]\nlife = 9\n"

struct archive {
    const char* text; /* Of fx/a.toml. */
    char png[256];    /* fx/dot.png. */
    size_t png_size;
    int lent;
    const char* whole; /* Of whole.toml. */
};

static const void* read_archive(const char* path, size_t* size, void* context) {
    struct archive* const archive = context;
    const char* const text = strcmp(path, "fx/a.toml") == 0    ? archive->text
                             : strcmp(path, "whole.toml") == 0 ? archive->whole
                                                               : NULL;
    if (text == NULL && strcmp(path, "fx/dot.png") != 0) {
        return NULL;
    }
    ++archive->lent;
    *size = text != NULL ? strlen(text) : archive->png_size;
    return text != NULL ? text : archive->png;
}

static void give_back(const void* bytes, void* context) {
    ((struct archive*)context)->lent -= bytes != NULL;
}

static void leap(const motes_motion_block* block, void* context) {
    for (size_t i = 0; i < block->count; ++i) {
        block->data[3][i] += 1;
        block->y[i] = block->data[3][i] * *(const float*)context;
    }
}

static void test_diagnostics(void) {
    const char text[] = "[[emitter]]\n  sped = 4\nlife = -1";
    CHECK(motes_load_effect_text(MOTES_DEFAULT_LOADER, text, sizeof text, "a.toml").id == 0);
    const motes_diagnostic* first = motes_next_diagnostic();
    CHECK(first->problem == MOTES_PROBLEM_UNKNOWN_KEY && first->line == 2 && first->column == 3 && !first->is_warning);
    CHECK(strcmp(first->file, "a.toml") == 0 && strstr(first->message, "\"speed\"") != NULL);
    CHECK(strncmp(first->text, "a.toml:2:3: ", 12) == 0);
    CHECK(strcmp(motes_next_diagnostic()->key, "emitter[0].life") == 0 && motes_next_diagnostic() == NULL);

    CHECK(motes_load_effect(MOTES_DEFAULT_LOADER, "no/such.toml").id == 0 && heard(1, MOTES_PROBLEM_CANNOT_READ));
    CHECK(motes_load_builtin_effect("rane").id == 0 && heard(1, MOTES_PROBLEM_UNKNOWN_NAME));
    size_t count = 0;
    for (const char* name; (name = motes_builtin_effect_name(count)) != NULL; ++count) {
        motes_effect_destroy(motes_load_builtin_effect(name));
    }
    CHECK(count >= 6 && strchr(motes_version(), '.') != NULL);
}

static void test_what_an_editor_needs(void) {
    CHECK(strstr(motes_builtin_effect_text("Snow"), "name = \"flakes\"") != NULL);
    CHECK(motes_builtin_effect_text("rane") == NULL && heard(1, MOTES_PROBLEM_UNKNOWN_NAME));
    CHECK(strstr(motes_effect_keys(), "\"name\": \"gravity\", \"type\": \"vector\"") != NULL);

    motes_color colors[256];
    CHECK(motes_parse_palette("102030\nffffff", 13, colors, 256) == 2 && colors[0].g == 0x20 && colors[1].b == 255);
    CHECK(motes_parse_palette("", 0, colors, 256) == 0 && motes_next_diagnostic() != NULL);

    const motes_loader loader = motes_loader_create();
    motes_loader_set_motions_optional(loader, true);
    const motes_effect effect = effect_from(loader, ONE_PARTICLE "motion = 'x'\n[[emitter]]\nbursts = [{ count = 4 }]");
    CHECK(effect.id != 0 && motes_next_diagnostic()->is_warning);
    const motes_world world = motes_world_create(NULL);
    const motes_instance early = motes_world_play(world, effect, 0, 0, NULL);
    run(world, 30);
    const motes_instance late = motes_world_play(world, effect, 0, 0, NULL);
    run(world, 40);
    CHECK(motes_instance_get_count(world, early, NULL) == 1 && motes_instance_get_count(world, early, "1") == 0);
    CHECK(motes_instance_get_count(world, late, NULL) == 5 && motes_instance_get_count(world, late, "1") == 4);
    CHECK(motes_instance_get_count(world, late, "2") == 0 && heard(1, MOTES_PROBLEM_UNKNOWN_NAME));
    motes_instance_kill(world, late);
    CHECK(motes_instance_get_count(world, late, NULL) == 0);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
}

/* The list has a sprite that is only a texture. */
static void test_unreadable_sprite(motes_draw_list list) {
    motes_canvas_def def = MOTES_CANVAS_DEF_INIT;
    def.width = def.height = 8;
    const motes_canvas canvas = motes_canvas_create(&def);
    const motes_blur blur = motes_blur_create(NULL);
    for (int frame = 0; frame < 3; ++frame) {
        motes_canvas_draw(canvas, list);
        CHECK(heard(frame == 0, MOTES_PROBLEM_UNSUPPORTED));
        CHECK(motes_blur_update(blur, list) && heard(frame == 0, MOTES_PROBLEM_UNSUPPORTED));
    }
    motes_blur_destroy(blur);
    motes_canvas_destroy(canvas);
}

static void test_resources(motes_loader loader, const struct archive* archive) {
    const motes_color pixels[] = {{1, 1, 1, 255}, {200, 100, 0, 51}};
    const motes_region region = {1, 0, 1, 1};
    static float stride = 3;
    CHECK(motes_loader_add_image(loader, "pair", pixels, 2, 1));
    CHECK(motes_loader_add_texture(loader, "sheet", 42, 4, 2, true));
    CHECK(motes_loader_add_region(loader, "faint", "pair", region) &&
          motes_loader_add_region(loader, "cell", "sheet", region));
    CHECK(motes_loader_add_png(loader, "dot", archive->png, archive->png_size));
    CHECK(!motes_loader_add_png(loader, "bad", "GIF89a", 6) && heard(1, MOTES_PROBLEM_BAD_IMAGE));
    CHECK(motes_loader_add_motion(loader, "leap", leap, &stride));
    const motes_effect effect =
        effect_from(loader, ONE_PARTICLE "draw = 'sprite'\nsprite = 'faint'\nmotion = 'leap'\n" ONE_PARTICLE
                                         "draw = 'sprite'\nsprite = 'cell'\nblend = 'add'\n" ONE_PARTICLE
                                         "draw = 'sprite'\nsprite = 'dot'");

    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    motes_world_play(world, effect, 0, 0, NULL);
    run(world, 5);
    draw(world, list, NULL);
    const motes_batch* batch = motes_draw_list_get_batch(list, 0);
    CHECK(batch->y[0] == 15.5F && batch->sprite->texture == 0 && batch->sprite->frames[0].width == 1);
    CHECK(batch->sprite->pixels[0].r == 40 && batch->sprite->pixels[0].a == 51);
    const motes_triangles* triangles = motes_draw_list_get_triangles(list, 1);
    CHECK(motes_draw_list_get_triangles(list, 2)->sprite->pixels != NULL); /* That leaves the earlier one as it was. */
    CHECK(triangles->blend == MOTES_BLEND_ADD && triangles->vertices[2].u == 0.5F && triangles->vertices[2].v == 0.5F);
    CHECK(triangles->sprite->texture == 42 && triangles->sprite->texture_is_premultiplied &&
          !triangles->sprite->pixels);
    test_unreadable_sprite(list);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
}

static float left_edge(motes_world world, motes_instance instance) {
    motes_bounds bounds;
    motes_world_step(world);
    CHECK(motes_instance_get_bounds(world, instance, &bounds));
    return bounds.min_x;
}

static void test_hot_reload(motes_loader loader, struct archive* archive) {
    const motes_world worlds[] = {motes_world_create(NULL), motes_world_create(NULL)};
    const motes_watcher watcher = motes_watcher_create(loader, 0);
    const motes_effect effect = motes_watcher_get_effect(watcher, "fx/a.toml");
    const motes_instance instance = motes_world_play(worlds[1], effect, 0, 0, NULL);
    CHECK(motes_watcher_poll(watcher, worlds, 2) == 0 && left_edge(worlds[1], instance) > -9);

    archive->text = ONE_PARTICLE "draw = 'circle'\nsize = 100";
    CHECK(motes_watcher_poll(watcher, worlds, 2) == 1 && left_edge(worlds[1], instance) < -50);
    CHECK(motes_instance_get_time(worlds[1], instance) == 2 / 60.0);
    archive->text = ONE_PARTICLE "offset = ";
    CHECK(motes_watcher_poll(watcher, worlds, 2) == 0 && heard(1, MOTES_PROBLEM_SYNTAX));
    CHECK(motes_watcher_get_effect(watcher, "fx/a.toml").id == effect.id);
    CHECK(left_edge(worlds[0], motes_world_play(worlds[0], effect, 0, 0, NULL)) < -50);

    const motes_effect other = effect_from(loader, ONE_PARTICLE "draw = 'circle'\nsize = 200");
    motes_world_replace(worlds[1], effect, other);
    CHECK(left_edge(worlds[1], instance) < -100);
    motes_effect_destroy(other);

    motes_effect_destroy(effect);
    CHECK(heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_watcher_destroy(watcher);
    CHECK(motes_world_play(worlds[0], effect, 0, 0, NULL).id == 0 && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_world_destroy(worlds[0]);
    motes_world_destroy(worlds[1]);
}

static void test_includes(motes_loader loader, struct archive* archive) {
    const char text[] = "[[include]]\neffect = 'fx/a.toml'\noffset = { x = '10 * 10' }";
    archive->text = ONE_PARTICLE "name = 'dot'\ndraw = 'sprite'\nsprite = 'dot.png'";
    archive->whole = text;
    const motes_world world = motes_world_create(NULL);
    const motes_watcher watcher = motes_watcher_create(loader, 0);
    const motes_effect effect = motes_watcher_get_effect(watcher, "whole.toml");
    const motes_instance instance = motes_world_play(world, effect, 0, 0, NULL);
    CHECK(left_edge(world, instance) > 90 && motes_instance_get_count(world, instance, "a/dot") == 1);
    CHECK(motes_effect_get_emitter_id(effect, "a/dot").id != 0 && motes_watcher_poll(watcher, &world, 1) == 0);

    archive->text = ONE_PARTICLE "name = 'dot'\ndraw = 'circle'\nsize = '50 + 50'";
    CHECK(motes_watcher_poll(watcher, &world, 1) == 1 && left_edge(world, instance) < 51);

    archive->text = ONE_PARTICLE "size = '1 + sped'";
    CHECK(motes_load_effect_text(loader, text, sizeof text, "whole.toml").id == 0);
    CHECK(strncmp(motes_next_diagnostic()->text, "fx/a.toml:4:13: ", 16) == 0);
    CHECK(strncmp(motes_next_diagnostic()->text, "whole.toml:2:", 13) == 0);
    motes_watcher_destroy(watcher);
    motes_world_destroy(world);
}

static void test_files_that_are_handed_over(struct archive* archive) {
    const motes_loader loader = motes_loader_create();
    const char text[] = ONE_PARTICLE "draw = 'sprite'\nsprite = 'dot.png'";
    CHECK(motes_loader_get_wanted_file(loader, 0) == NULL);
    CHECK(motes_loader_set_file(loader, "fx/a.toml", text, sizeof text - 1));
    CHECK(motes_load_effect(loader, "effects/rain.toml").id == 0 && heard(1, MOTES_PROBLEM_CANNOT_READ));
    CHECK(motes_load_effect(loader, "fx/a.toml").id == 0 && heard(1, MOTES_PROBLEM_CANNOT_READ));
    CHECK(strcmp(motes_loader_get_wanted_file(loader, 1), "fx/dot.png") == 0);
    CHECK(motes_loader_get_wanted_file(loader, 2) == NULL);

    CHECK(motes_loader_set_file(loader, "fx/dot.png", archive->png, archive->png_size));
    const motes_effect effect = motes_load_effect(loader, "fx/a.toml");
    const motes_watcher watcher = motes_watcher_create(loader, 0);
    CHECK(effect.id != 0 && motes_loader_set_file(loader, "fx/dot.png", NULL, 0));
    CHECK(motes_load_effect(loader, "fx/a.toml").id == 0 && heard(1, MOTES_PROBLEM_CANNOT_READ));
    CHECK(motes_watcher_get_effect(watcher, "fx/a.toml").id != 0 && heard(0, MOTES_PROBLEM_CANNOT_READ));
    CHECK(!motes_loader_set_file(loader, NULL, text, 1) && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_loader_set_reader(loader, read_archive, give_back, archive);
    CHECK(motes_loader_get_wanted_file(loader, 0) == NULL);
    motes_watcher_destroy(watcher);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
}

/* The alpha of a blur of a texture of one pixel, with that as its pixels; or -1 if the blur has none to read. */
static int blurred_alpha(motes_color pixel) {
    const motes_loader loader = motes_loader_create();
    motes_loader_add_texture(loader, "dot", 1, 1, 1, true);
    CHECK(!motes_loader_add_read_back(loader, "other", &pixel, 1, 1) && heard(1, MOTES_PROBLEM_BAD_CALL));
    CHECK(!motes_loader_add_read_back(loader, "dot", &pixel, 2, 1) && heard(1, MOTES_PROBLEM_BAD_CALL));
    CHECK(motes_loader_add_read_back(loader, "dot", &pixel, 1, 1) == (pixel.a > 0));
    const motes_effect effect = effect_from(loader, ONE_PARTICLE "draw = 'sprite'\nsprite = 'dot'\nsize = 2");
    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    motes_blur_def def = MOTES_BLUR_DEF_INIT;
    def.radius = 0;
    const motes_blur blur = motes_blur_create(&def);
    motes_world_play(world, effect, 0, 0, NULL);
    run(world, 1);
    draw(world, list, NULL);
    int alpha = -1;
    if (!motes_draw_list_get_call(list, 0)->lacks_pixels) {
        static motes_color pixels[64 * 64];
        motes_blur_picture picture = MOTES_BLUR_PICTURE_INIT;
        CHECK(motes_blur_update(blur, list) && motes_blur_get_picture(blur, &picture));
        CHECK(!motes_blur_copy_region(blur, pixels, 1, 64) && heard(1, MOTES_PROBLEM_BAD_CALL));
        CHECK(motes_blur_copy_region(blur, pixels, 64, 64));
        const motes_color middle = pixels[(100 - picture.region.y) * 64 + 100 - picture.region.x];
        CHECK(middle.r == middle.a);
        alpha = middle.a;
    }
    CHECK(motes_draw_list_get_call(list, 1) == NULL);
    motes_blur_destroy(blur);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
    return alpha;
}

void test_loading(void) {
    struct archive archive = {ONE_PARTICLE "draw = 'sprite'\nsprite = 'dot.png'", {0}, 0, 0, NULL};
    FILE* const file = fopen("tests/data/dot.png", "rb");
    archive.png_size = fread(archive.png, 1, sizeof archive.png, file);
    fclose(file);

    const motes_loader loader = motes_loader_create();
    motes_loader_set_reader(loader, read_archive, give_back, &archive);
    const motes_effect effect = motes_load_effect(loader, "fx/a.toml");
    CHECK(effect.id != 0 && motes_load_effect(loader, "fx/b.toml").id == 0 && heard(1, MOTES_PROBLEM_CANNOT_READ));
    motes_effect_destroy(effect);

    test_diagnostics();
    test_what_an_editor_needs();
    test_resources(loader, &archive);
    test_hot_reload(loader, &archive);
    test_includes(loader, &archive);
    test_files_that_are_handed_over(&archive);
    CHECK(blurred_alpha((motes_color){128, 0, 0, 128}) == 128 && blurred_alpha((motes_color){9, 0, 0, 0}) == -1);
    CHECK(archive.lent == 0);
    motes_loader_destroy(loader);
}
