/* Every function of the C API. It is built with the header of 1.0, and with today's. */
#include <motes/motes.h>

#include <stdio.h>
#include <string.h>

static int failures = 0;

static void check(bool is_so, const char* what, int line) {
    if (!is_so) {
        fprintf(stderr, "line %d: %s\n", line, what);
        ++failures;
    }
}
#define CHECK(is_so) check(is_so, #is_so, __LINE__)

static bool is_about(double value, double wanted) {
    return value > wanted - 0.05 && value < wanted + 0.05;
}

static const motes_color red = {255, 0, 0, 255};
static const motes_color white = {255, 255, 255, 255};
static const char dart_text[] = "params = { v = 60, g = { y = 0 }, c = '#f00' }\n"
                                "[[emitter]]\nname = 'dart'\nbursts = [{ count = 1 }]\nlife = 9\nspeed = '$v'\n"
                                "direction = 0\ngravity = '$g'\ncolor = '$c'\ndraw = 'square'\nsize = 4\n"
                                "collision = { type = 'die' }\nevents = { hit = true }";

static const void* read_dart(const char* path, size_t* size, void* context) {
    *size = strlen(context);
    return strcmp(path, "dart.toml") == 0 ? context : NULL;
}

static void sink(const motes_motion_block* block, void* context) {
    block->y[0] = *(float*)context + block->data[0][0];
}

struct file {
    char bytes[4096];
    size_t size;
};

static bool append(const void* bytes, size_t size, void* to) {
    struct file* const file = to;
    if (file->size + size >= sizeof file->bytes) {
        return false;
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

static motes_effect load(void) {
    size_t count = 0;
    motes_color colors[2];
    CHECK(motes_version()[0] >= '1' && MOTES_VERSION_MAJOR >= 1 && motes_effect_keys()[0] == '{');
    CHECK(motes_named_palette("pico8", &count)[8].r == 255 && count == 16);
    CHECK(motes_parse_palette("ff0000\n000000\n0000ff", 20, colors, 2) == 3 && colors[0].r == 255);
    CHECK(motes_builtin_effect_text(motes_builtin_effect_name(0)) != NULL);
    motes_effect_destroy(motes_load_builtin_effect("snow"));

    CHECK(motes_load_effect_text(MOTES_DEFAULT_LOADER, "[[emitter]]\n sped = 1", 21, "bad.toml").id == 0);
    const motes_diagnostic* const error = motes_next_diagnostic();
    CHECK(error->problem == MOTES_PROBLEM_UNKNOWN_KEY && error->line == 2 && !error->is_warning);
    CHECK(strcmp(error->file, "bad.toml") == 0 && strcmp(error->key, "emitter[0].sped") == 0);

    const motes_loader loader = motes_loader_create();
    motes_loader_set_reader(loader, read_dart, NULL, (void*)dart_text);
    const motes_watcher watcher = motes_watcher_create(loader, 0);
    CHECK(motes_watcher_get_effect(watcher, "dart.toml").id != 0 && motes_watcher_poll(watcher, NULL, 0) == 0);
    motes_watcher_destroy(watcher);
    const motes_effect dart = motes_load_effect(loader, "dart.toml");
    motes_loader_destroy(loader);
    return dart;
}

static void steer(motes_effect dart) {
    motes_world_def def = MOTES_WORLD_DEF_INIT;
    def.tick_rate = 50;
    def.max_catch_up = 2;
    def.threads = 2;
    const motes_world world = motes_world_create(&def);
    const motes_param slow = {.name = "v", .type = MOTES_PARAM_NUMBER, .number = 10};
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.rotation = 90;
    options.group = 3;
    options.params = &slow;
    options.param_count = 1;
    const motes_instance one = motes_world_play(world, dart, 1, 2, &options);
    motes_world_advance(world, 1);
    motes_bounds box;
    motes_timing timing = MOTES_TIMING_INIT;
    motes_world_stats stats = MOTES_WORLD_STATS_INIT;
    CHECK(motes_instance_get_bounds(world, one, &box) && box.min_y > 2 && box.min_y < 12 && box.max_y > 12);
    CHECK(motes_instance_get_timing(world, one, &timing) && !timing.endless && timing.settled_at >= 9);
    CHECK(motes_world_get_stats(world, &stats) && stats.ticks == 50 && stats.particles == 1 && stats.peak_bytes > 0);
    CHECK(is_about(motes_instance_get_time(world, one), 1) && motes_instance_get_count(world, one, "dart") == 1);

    const motes_snapshot snapshot = motes_snapshot_create();
    const uint64_t hash = motes_world_get_hash(world);
    CHECK(motes_world_save(world, snapshot));
    motes_instance_move(world, one, 0, 0);
    motes_instance_teleport(world, one, 100, 0);
    motes_instance_set_rotation(world, one, 0);
    motes_instance_set_scale(world, one, 2);
    motes_instance_set_flip(world, one, true, false);
    motes_instance_set_tint(world, one, white);
    motes_instance_set_layer(world, one, 1);
    motes_instance_set_group(world, one, 4);
    motes_instance_set_time_scale(world, one, 2);
    motes_instance_set_paused(world, one, false);
    motes_instance_set_emitting(world, one, true);
    motes_group_set_paused(world, 4, false);
    motes_group_set_time_scale(world, 4, 0.5F);
    motes_world_shift_origin(world, 20, 0);
    CHECK(motes_instance_set_param_number(world, one, "v", 20) && motes_instance_set_param_color(world, one, "c", red));
    CHECK(motes_instance_set_param_vector(world, one, "g", 0, 10) && motes_instance_seek(world, one, 2));
    CHECK(motes_instance_get_bounds(world, one, &box) && box.min_x < 0 && box.max_x > 0 && box.max_x < 20 &&
          box.min_y > 20);
    CHECK(motes_world_restore(world, snapshot) && motes_world_get_hash(world) == hash);
    motes_snapshot_destroy(snapshot);

    float x = 0;
    float y = 0;
    motes_world_set_wind(world, 3, 4);
    motes_world_set_quality(world, 0.5F);
    CHECK(motes_world_get_wind(world, &x, &y) && x == 3 && y == 4 && motes_world_get_quality(world) == 0.5F);
    motes_world_replace(world, dart, dart);
    motes_instance_stop(world, one);
    motes_group_stop(world, 3);
    motes_group_kill(world, 3);
    motes_instance_kill(world, one);
    motes_world_step(world);
    CHECK(!motes_instance_is_alive(world, one) && motes_world_get_finished(world, 0).id == one.id);
    motes_world_destroy(world);
}

static void collide(motes_effect dart) {
    const motes_world world = motes_world_create(NULL);
    motes_collider_def def = MOTES_COLLIDER_DEF_INIT;
    def.normal_x = -1;
    def.x = 99;
    const motes_collider wall = motes_world_add_collider(world, &def);
    def.type = MOTES_COLLIDER_CIRCLE;
    def.x = 25;
    def.radius = 5;
    def.tag = 7;
    CHECK(motes_world_set_collider(world, wall, &def));
    motes_world_play(world, dart, 0, 0, NULL);
    motes_world_advance(world, 0.5);
    motes_event hit = MOTES_EVENT_INIT;
    CHECK(motes_world_get_event(world, 0, &hit) && !motes_world_get_event(world, 1, &hit));
    CHECK(hit.type == MOTES_EVENT_HIT && is_about(hit.x, 20) && hit.collider.id == wall.id && hit.tag == 7);
    motes_world_remove_collider(world, wall);
    motes_world_destroy(world);
}

static void draw(const struct file* png) {
    float depth = 1;
    const motes_loader loader = motes_loader_create();
    CHECK(motes_loader_add_image(loader, "atlas", &red, 1, 1) &&
          motes_loader_add_texture(loader, "atlas", 9, 1, 1, true));
    CHECK(motes_loader_add_region(loader, "dot", "atlas", (motes_region){0, 0, 1, 1}));
    CHECK(motes_loader_add_png(loader, "sheet", png->bytes, png->size) &&
          motes_loader_add_motion(loader, "sink", sink, &depth));
    motes_loader_set_motions_optional(loader, true);
    const char text[] = "blur.radius = 1\n[[emitter]]\nname = 'a'\ndraw = 'sprite'\nsprite = 'dot'\nmotion = 'sink'";
    const motes_effect effect = motes_load_effect_text(loader, text, strlen(text), NULL);
    const motes_world world = motes_world_create(NULL);
    const motes_instance instance = motes_world_play(world, effect, 0, 0, NULL);
    motes_particle_def particle = MOTES_PARTICLE_DEF_INIT;
    particle.has_size = true;
    particle.size = 4;
    particle.data[0] = 1;
    CHECK(motes_instance_emit_particle(world, instance, "a", &particle));
    motes_world_step(world);
    CHECK(motes_instance_shatter(world, instance, "a", &white, 1, 1, 1) == 1);

    const motes_draw_list list = motes_draw_list_create();
    const motes_selection all = MOTES_SELECTION_INIT;
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 16;
    motes_world_draw(world, &view, list, &all);
    const motes_batch* const batch = motes_draw_list_get_batch(list, 0);
    CHECK(batch->kind == MOTES_MARK_QUADS && batch->count == 1 && batch->y[0] == 2 && batch->sprite->texture == 9);
    const motes_triangles* const triangles = motes_draw_list_get_triangles(list, 0);
    CHECK(triangles->index_count == 6 && is_about(triangles->vertices[2].y, 12) &&
          triangles->blend == MOTES_BLEND_NORMAL);

    motes_canvas_def canvas_def = MOTES_CANVAS_DEF_INIT;
    canvas_def.width = canvas_def.height = 16;
    const motes_canvas canvas = motes_canvas_create(&canvas_def);
    motes_color pixels[256];
    motes_canvas_clear(canvas, white);
    motes_canvas_set_clip(canvas, (motes_region){0, 0, 8, 16});
    motes_canvas_draw(canvas, list);
    CHECK(motes_canvas_to_image(canvas, pixels, 256) && pixels[10 * 16 + 7].g == 0 && pixels[10 * 16 + 8].g == 255);

    const motes_blur_def blur_def = MOTES_BLUR_DEF_INIT;
    motes_blur_destroy(motes_blur_create(&blur_def));
    const motes_blur blur = motes_blur_for_effect(effect, 0);
    motes_blur_picture picture = MOTES_BLUR_PICTURE_INIT;
    CHECK(motes_blur_update(blur, list) && motes_blur_update_at(blur, list, 1) && motes_blur_get_lead_in(blur) == 0);
    CHECK(motes_blur_get_picture(blur, &picture) && picture.width == 16 && picture.region.width >= 6);
    motes_canvas_draw_blur(canvas, blur);
    motes_canvas_draw_blurred(canvas, list, blur);
    CHECK(motes_canvas_get_row(canvas, 10)[21] < 255);
    motes_blur_clear(blur);
    motes_blur_destroy(blur);
    motes_canvas_destroy(canvas);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
}

static void bake(motes_effect dart, struct file* png) {
    static struct file apng;
    static struct file json;
    motes_bake_def def = MOTES_BAKE_DEF_INIT;
    def.name = "dart";
    def.width = def.height = 8;
    def.seconds = 0.1;
    def.frame_count = 2;
    const motes_animation animation = motes_bake(dart, &def);
    motes_animation_info info = MOTES_ANIMATION_INFO_INIT;
    CHECK(motes_animation_get_info(animation, &info) && info.width == 8 && is_about(info.fps, 20) && !info.loops);
    CHECK(motes_write_apng(animation, append, &apng) && memcmp(apng.bytes + 1, "PNG", 3) == 0);
    const motes_sheet_def sheet = MOTES_SHEET_DEF_INIT;
    CHECK(motes_write_sheet(&animation, 1, &sheet, append, png, &json) && strstr(json.bytes, "\"dart\"") != NULL);
    motes_animation_destroy(animation);
}

int main(void) {
    static struct file png;
    const motes_effect dart = load();
    steer(dart);
    collide(dart);
    bake(dart, &png);
    draw(&png);
    motes_effect_destroy(dart);
    CHECK(motes_next_diagnostic() == NULL);
    return failures;
}
