/* Playing and drawing, against positions that can be worked out by hand. */
#include "check.h"

#include <stdlib.h>
#include <string.h>

/* One square that runs right at a pixel a tick. */
static const char* const runner =
    "[params]\nsize = 2\nfrom = { x = 0.5, y = 0.5 }\nink = '#ffffff'\n"
    "[[emitter]]\nname = 'a'\nbursts = [{ count = 1 }]\nlife = 1\nspeed = 60\ndirection = 0\n"
    "offset = '$from'\ndraw = 'square'\nsize = '$size'\ncolor = '$ink'";

static motes_draw_list list;

/* Whether the instance's newest mark is there, and that wide. */
static bool shows(motes_world world, motes_instance instance, float x, float y, unsigned width) {
    motes_selection only = MOTES_SELECTION_INIT;
    only.has_instance = true;
    only.instance = instance;
    draw(world, list, &only);
    const motes_batch* batch = motes_draw_list_get_batch(list, 0);
    if (batch == NULL) {
        return false;
    }
    const size_t last = batch->count - 1;
    return batch->x[last] == x && batch->y[last] == y && (batch->extent[last] & 0xFFFF) == 16 * width;
}

static void test_options_and_parameters(motes_effect effect) {
    const motes_world world = motes_world_create(NULL);
    const motes_param params[] = {{.name = "size", .number = 4},
                                  {.name = "from", .type = MOTES_PARAM_VECTOR, .x = 0.25F, .y = 3.25F},
                                  {.name = "ink", .type = MOTES_PARAM_COLOR, .color = {255, 0, 255, 255}}};
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.scale = 2;
    options.flip_x = true;
    options.time_scale = 0.5F;
    options.layer = 7;
    options.tint.r = 0;
    options.params = params;
    options.param_count = 3;
    const motes_instance instance = motes_world_play(world, effect, 30, 10, &options);
    run(world, 10);
    CHECK(shows(world, instance, 19, 16, 8));
    const motes_batch* batch = motes_draw_list_get_batch(list, 0);
    CHECK(batch->layer == 7 && batch->kind == MOTES_MARK_QUADS && batch->origin_x == 100 && batch->sprite == NULL);
    CHECK(batch->color[0].r == 0 && batch->color[0].g == 0 && batch->color[0].b == 255);

    const motes_color green = {0, 255, 0, 255};
    CHECK(motes_instance_set_param_number(world, instance, "size", 3) &&
          motes_instance_set_param_color(world, instance, "ink", green));
    motes_instance_set_layer(world, instance, -1);
    motes_instance_set_time_scale(world, instance, 1);
    run(world, 1);
    motes_instance_set_paused(world, instance, true);
    run(world, 5);
    CHECK(shows(world, instance, 17, 16, 6));
    batch = motes_draw_list_get_batch(list, 0);
    CHECK(batch->layer == -1 && batch->color[0].g == 255);
    CHECK(!motes_instance_set_param_number(world, instance, "sise", 3) && heard(1, MOTES_PROBLEM_UNKNOWN_NAME));
    motes_world_destroy(world);
}

static void test_steering_and_emitting_by_hand(motes_effect effect) {
    const motes_world world = motes_world_create(NULL);
    const motes_instance instance = motes_world_play(world, effect, 0, 0, NULL);
    const motes_color red = {255, 0, 0, 255};
    motes_instance_teleport(world, instance, 20, -10);
    motes_instance_set_scale(world, instance, 3);
    motes_instance_set_flip(world, instance, false, true);
    motes_instance_set_tint(world, instance, red);
    CHECK(motes_instance_set_param_vector(world, instance, "from", 0.5F, 1.5F));
    run(world, 2);
    CHECK(shows(world, instance, 27, -15, 6) && motes_draw_list_get_batch(list, 0)->color[0].g == 0);

    motes_instance_set_scale(world, instance, 1);
    motes_instance_set_flip(world, instance, false, false);
    motes_instance_move(world, instance, -40, 0);
    motes_instance_set_rotation(world, instance, 90);
    run(world, 1);
    CHECK(motes_instance_emit_particle(world, instance, "a", NULL));
    run(world, 4);
    CHECK(shows(world, instance, -42, 4, 2));

    motes_particle_def particle = MOTES_PARTICLE_DEF_INIT;
    particle.has_position = particle.has_velocity = particle.has_life = particle.has_size = true;
    particle.x = particle.y = 5.5F;
    particle.vy = -120;
    particle.life = 2;
    particle.size = 10;
    CHECK(motes_instance_emit_particle(world, instance, "a", &particle));
    run(world, 3);
    CHECK(shows(world, instance, 5, -1, 10));
    run(world, 60);
    motes_bounds bounds;
    CHECK(motes_instance_get_bounds(world, instance, &bounds) && bounds.min_y < -125 && bounds.max_y < -105);
    CHECK(bounds.min_x < 0.5F && bounds.max_x > 10.5F && stats_of(world).particles == 1);

    motes_instance_kill(world, instance);
    motes_world_advance(world, 0.02);
    CHECK(motes_world_get_finished(world, 1).id == 0);
    CHECK(motes_world_get_finished(world, 0).id == instance.id && !motes_instance_is_alive(world, instance));
    motes_world_destroy(world);
}

static void test_groups_and_rollback(motes_effect effect) {
    const motes_world world = motes_world_create(NULL);
    const motes_snapshot start = motes_snapshot_create();
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.group = 4;
    const motes_instance slow = motes_world_play(world, effect, 0, 0, &options);
    const motes_instance held = motes_world_play(world, effect, 0, 9, NULL);
    run(world, 2);
    const uint64_t hash = motes_world_get_hash(world);
    CHECK(motes_world_save(world, start));

    motes_instance_set_group(world, held, 5);
    motes_group_set_paused(world, 5, true);
    motes_group_set_time_scale(world, 4, 0.25F);
    run(world, 8);
    CHECK(shows(world, slow, 4, 0, 2) && shows(world, held, 2, 9, 2));
    motes_selection selection = MOTES_SELECTION_INIT;
    selection.has_group = true;
    selection.group = 5;
    draw(world, list, &selection);
    CHECK(motes_draw_list_get_batch(list, 0)->count == 1 && motes_draw_list_get_batch(list, 0)->y[0] == 9);
    selection.min_layer = 1;
    draw(world, list, &selection);
    CHECK(motes_draw_list_get_batch(list, 0) == NULL);

    motes_group_kill(world, 4);
    motes_group_stop(world, 5);
    CHECK(!motes_instance_is_alive(world, slow) && motes_instance_is_alive(world, held) &&
          !motes_instance_emit_particle(world, held, "a", NULL));
    CHECK(motes_world_get_hash(world) != hash && motes_world_restore(world, start) &&
          motes_world_get_hash(world) == hash);
    motes_snapshot_destroy(start);

    CHECK(motes_instance_seek(world, held, 0.25) && motes_instance_get_time(world, held) == 0.25 &&
          shows(world, held, 15, 9, 2));
    motes_world_shift_origin(world, 5, 1);
    CHECK(shows(world, held, 10, 8, 2));

    const motes_effect flames = motes_load_builtin_effect("fireball"); /* They live for up to 1.1 s. */
    motes_play_options looping = MOTES_PLAY_OPTIONS_INIT;
    looping.period_ticks = 20;
    const motes_instance loop = motes_world_play(world, flames, 0, 0, &looping);
    motes_timing timing = MOTES_TIMING_INIT;
    motes_bounds first;
    motes_bounds later;
    CHECK(motes_instance_get_timing(world, loop, &timing) && timing.endless);
    CHECK(timing.settled_at > 1.1 && timing.settled_at < 1.2);
    CHECK(motes_instance_seek(world, loop, 2) && motes_instance_get_bounds(world, loop, &first));
    CHECK(motes_instance_seek(world, loop, 3) && motes_instance_get_bounds(world, loop, &later) &&
          later.min_y == first.min_y);
    motes_effect_destroy(flames);
    motes_world_destroy(world);

    motes_world_def def = MOTES_WORLD_DEF_INIT;
    def.reserved_bytes = 1000;
    const motes_world cramped = motes_world_create(&def);
    CHECK(motes_world_play(cramped, effect, 0, 0, NULL).id == 0 && heard(1, MOTES_PROBLEM_OUT_OF_MEMORY));
    CHECK(stats_of(cramped).dropped_instances == 1 && stats_of(cramped).peak_bytes <= 1000);
    motes_world_destroy(cramped);
}

struct lent {
    long bytes;
    int chunks;
};

/* Keeps what malloc gave just before the aligned block. */
static void* allocate(size_t size, size_t alignment, void* context) {
    char* const block = malloc(size + alignment + sizeof block);
    char* aligned = block + sizeof block;
    aligned += alignment - (uintptr_t)aligned % alignment;
    memcpy(aligned - sizeof block, &block, sizeof block);
    ((struct lent*)context)->bytes += (long)size;
    return aligned;
}

static void release(void* memory, size_t size, void* context) {
    char* block;
    memcpy(&block, (char*)memory - sizeof block, sizeof block);
    free(block);
    ((struct lent*)context)->bytes -= (long)size;
}

static void backwards(size_t count, void (*run_chunk)(size_t, const void*), const void* task, void* context) {
    for (; count > 0; ++((struct lent*)context)->chunks) {
        run_chunk(--count, task);
    }
}

/* The number of lit pixels, once many circles have been stepped and drawn. */
static size_t light_with(const motes_world_def* world_def, motes_canvas_def canvas_def) {
    static motes_color pixels[128 * 128];
    memset(pixels, 0, sizeof pixels);
    canvas_def.width = canvas_def.height = 128;
    canvas_def.pixels = pixels;
    const motes_world world = motes_world_create(world_def);
    const motes_canvas canvas = motes_canvas_create(&canvas_def);
    const motes_effect spray =
        effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nrate = 1e6\nspeed = [0, 900]\ndraw = 'circle'\nsize = 5");
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 128;
    motes_world_play(world, spray, 0, 0, NULL);
    run(world, 3);
    motes_world_draw(world, &view, list, NULL);
    motes_canvas_draw(canvas, list);
    size_t lit = 0;
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; ++i) {
        lit += pixels[i].a > 0;
    }
    motes_effect_destroy(spray);
    motes_canvas_destroy(canvas);
    motes_world_destroy(world);
    return lit;
}

static void test_threads(void) {
    struct lent lent = {0, 0};
    motes_world_def world = MOTES_WORLD_DEF_INIT;
    motes_canvas_def canvas = MOTES_CANVAS_DEF_INIT;
    const size_t alone = light_with(&world, canvas);
    world.threads = canvas.threads = 3;
    CHECK(alone > 1000 && light_with(&world, canvas) == alone);
    canvas.parallel_for = backwards;
    canvas.parallel_for_context = &lent;
    CHECK(light_with(&world, canvas) == alone && lent.chunks > 1);
}

/* As a program that was built before the structs grew would pass them. */
static void test_shorter_structs(void) {
    motes_world_def def = MOTES_WORLD_DEF_INIT;
    def.struct_size = offsetof(motes_world_def, max_particles);
    def.tick_rate = 10;
    def.max_instances = 0;
    const motes_world world = motes_world_create(&def);
    const motes_effect effect = effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nrate = 1");
    CHECK(motes_world_play(world, effect, 0, 0, NULL).id != 0);
    motes_world_advance(world, 0.2);
    motes_world_stats stats = MOTES_WORLD_STATS_INIT;
    stats.struct_size = offsetof(motes_world_stats, particles);
    stats.particles = 77;
    CHECK(motes_world_get_stats(world, &stats) && stats.ticks == 2 && stats.instances == 1 && stats.particles == 77);
    CHECK(stats.struct_size == offsetof(motes_world_stats, particles));
    stats.struct_size = sizeof stats + 8;
    CHECK(!motes_world_get_stats(world, &stats) && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_effect_destroy(effect);
    motes_world_destroy(world);
}

static void test_profile(void) {
    const motes_world world = motes_world_create(NULL);
    const motes_effect effect = effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nbursts = [{ count = 5000 }]");
    const motes_effect unplayed = effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nrate = 1");
    motes_world_play(world, effect, 0, 0, NULL);
    motes_world_start_profile(world);
    run(world, 3);
    motes_world_stop_profile(world);
    run(world, 1);
    motes_profile profile = MOTES_PROFILE_INIT;
    CHECK(motes_world_get_profile(world, &profile) && profile.ticks == 3 && profile.particles == 15000);
    CHECK(profile.play == 0 && profile.move > 0 && profile.spawn > 0 && profile.draw == 0);
    CHECK(motes_world_get_effect_profile(world, effect, &profile) && profile.particles == 15000 && profile.move > 0);
    CHECK(motes_world_get_effect_profile(world, unplayed, &profile) && profile.particles == 0 && profile.move == 0);
    motes_effect_destroy(unplayed);
    CHECK(!motes_world_get_effect_profile(world, unplayed, &profile) && heard(1, MOTES_PROBLEM_BAD_CALL));
    CHECK(!motes_world_get_profile(world, NULL) && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_effect_destroy(effect);
    motes_world_destroy(world);
}

static void test_world_settings(void) {
    struct lent lent = {0, 0};
    motes_world_def def = MOTES_WORLD_DEF_INIT;
    def.tick_rate = 10;
    def.pixels_per_unit = 10;
    def.y_up = true;
    def.max_particles = 90000;
    def.allocate = allocate;
    def.release = release;
    def.parallel_for = backwards;
    def.allocator_context = def.parallel_for_context = &lent;
    const motes_world world = motes_world_create(&def);
    const motes_effect flood = effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nrate = 1000000\nlife = 9");
    const motes_instance instance = motes_world_play(world, flood, 1, 2, NULL);
    motes_effect_destroy(flood);
    motes_world_set_quality(world, 0.5F);
    run(world, 2);
    motes_instance_set_emitting(world, instance, false);
    run(world, 1);
    motes_instance_stop(world, instance);
    const motes_world_stats stats = stats_of(world);
    CHECK(stats.ticks == 3 && stats.instances == 1 && stats.births == 90000 && stats.dropped_births == 10000);
    CHECK(shows(world, instance, 10, -20, 1) && motes_world_get_quality(world) == 0.5F);
    CHECK(heard(1, MOTES_PROBLEM_BUDGET_FULL));
    CHECK(lent.bytes > 90000 && lent.chunks > 1);
    motes_world_destroy(world);
    CHECK(lent.bytes == 0);
}

static void test_canvas_and_triangles(motes_effect effect) {
    const motes_world world = motes_world_create(NULL);
    motes_world_play(world, effect, 0, 0, NULL);
    run(world, 4);
    motes_view view = MOTES_VIEW_INIT;
    view.center_x = 2;
    view.width = view.height = 16;
    view.zoom = 3;
    view.has_between_ticks = true; /* The tick before, when it was at 3. */
    motes_world_draw(world, &view, list, NULL);

    const motes_triangles* triangles = motes_draw_list_get_triangles(list, 0);
    CHECK(triangles->vertex_count == 4 && triangles->index_count == 6 && triangles->blend == MOTES_BLEND_NORMAL);
    CHECK((int)(triangles->vertices[0].x + 0.5F) == 8 && (int)(triangles->vertices[2].y + 0.5F) == 11);
    CHECK(motes_draw_list_get_triangles(list, 1) == NULL);

    motes_canvas_def def = MOTES_CANVAS_DEF_INIT;
    def.width = def.height = 16;
    def.format = MOTES_FORMAT_INDEXED8;
    def.palette = motes_named_palette("pico8", &def.palette_count);
    const motes_canvas canvas = motes_canvas_create(&def);
    const motes_region clip = {0, 0, 12, 16};
    motes_canvas_clear(canvas, def.palette[1]);
    motes_canvas_set_clip(canvas, clip);
    motes_canvas_draw(canvas, list);
    CHECK(memcmp(motes_canvas_get_row(canvas, 5), "\1\1\1\1\1\1\1\1\7\7\7\7\1\1\1\1", 16) == 0);
    CHECK(motes_canvas_get_row(canvas, 4)[9] == 1 && motes_canvas_get_row(canvas, 16) == NULL);
    motes_canvas_destroy(canvas);
    motes_world_destroy(world);
}

static bool is_about(float value, float expected) {
    return value > expected - 0.05F && value < expected + 0.05F;
}

/* A shattered pixel is blown right into each kind of wall, whose face is at x = 20. */
static void test_surroundings(void) {
    const motes_effect effect =
        effect_from(MOTES_DEFAULT_LOADER, "[[emitter]]\nname = 'a'\nwind = 1\nevents = { hit = true }\n"
                                          "collision = { type = 'die', floor = -9, mask = 4 }");
    const motes_color pixels[] = {{0, 0, 0, 0}, {1, 1, 1, 255}, {9, 8, 7, 255}, {1, 1, 1, 255}};
    const uint16_t cells[] = {0, 0, 9, 2, 1, 9};
    const uint8_t kinds[] = {MOTES_TILE_EMPTY, MOTES_TILE_SOLID, MOTES_TILE_PLATFORM};
    motes_collider_def walls[5] = {MOTES_COLLIDER_DEF_INIT, MOTES_COLLIDER_DEF_INIT, MOTES_COLLIDER_DEF_INIT,
                                   MOTES_COLLIDER_DEF_INIT, MOTES_COLLIDER_DEF_INIT};
    walls[MOTES_COLLIDER_PLANE].x = 20, walls[MOTES_COLLIDER_PLANE].normal_x = -1;
    walls[MOTES_COLLIDER_BOX].x = 21, walls[MOTES_COLLIDER_BOX].width = 9, walls[MOTES_COLLIDER_BOX].height = 2,
    walls[MOTES_COLLIDER_BOX].rotation = 90;
    walls[MOTES_COLLIDER_CIRCLE].x = 25, walls[MOTES_COLLIDER_CIRCLE].y = 0.5F, walls[MOTES_COLLIDER_CIRCLE].radius = 5;
    walls[MOTES_COLLIDER_SEGMENT].x = walls[MOTES_COLLIDER_SEGMENT].to_x = 20, walls[MOTES_COLLIDER_SEGMENT].to_y = 3;
    motes_collider_def* const grid = &walls[MOTES_COLLIDER_TILE_GRID];
    grid->x = grid->width = 10, grid->y = -4, grid->height = 3;
    grid->cells = cells, grid->cell_bytes = grid->columns = grid->rows = 2, grid->pitch = 6;
    grid->kinds = kinds, grid->kind_count = 3;

    const motes_world world = motes_world_create(NULL);
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.own_floor = false;
    float x = 0;
    float y = 1;
    motes_world_set_wind(world, 60, 0);
    CHECK(motes_world_get_wind(world, &x, &y) && x == 60 && y == 0);
    const motes_collider wall = motes_world_add_collider(world, &walls[MOTES_COLLIDER_PLANE]);
    for (int type = MOTES_COLLIDER_PLANE; type <= MOTES_COLLIDER_TILE_GRID; ++type) {
        walls[type].type = (motes_collider_type)type;
        walls[type].category = 4;
        walls[type].tag = 50;
        CHECK(motes_world_set_collider(world, wall, &walls[type]));
        const motes_instance debris = motes_world_play(world, effect, 0, 0, &options);
        CHECK(motes_instance_shatter(world, debris, "a", pixels, 1, 2, 2) == 1);
        motes_world_advance(world, 0.5);
        motes_event hit = MOTES_EVENT_INIT;
        CHECK(motes_world_get_event(world, 0, &hit) && !motes_world_get_event(world, 1, &hit));
        CHECK(hit.type == MOTES_EVENT_HIT && hit.instance.id == debris.id && strcmp(hit.emitter, "a") == 0 &&
              hit.color.g == 8);
        CHECK(is_about(hit.x, 20) && is_about(hit.y, 0.5F) && is_about(hit.vx, 60) && is_about(hit.normal_x, -1));
        CHECK(hit.collider.id == wall.id && hit.tag == 50 && hit.row == (type == MOTES_COLLIDER_TILE_GRID) &&
              hit.column == hit.row);
    }
    motes_world_remove_collider(world, wall);
    CHECK(!motes_world_set_collider(world, wall, grid) && stats_of(world).dropped_events == 0);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
}

static void test_frames_and_blur(void) {
    const motes_effect effect =
        effect_from(MOTES_DEFAULT_LOADER,
                    "[blur]\nradius = 0\nfade_time = 0.5\nblend = 'add'\n[[sprite]]\nname = 's'\npixels = '#|#|.'\n"
                    "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'sprite'\nsprite = 's'\nblend = 'screen'\n"
                    "flipbook = { start = 0.5, rate = 0 }");
    const motes_world world = motes_world_create(NULL);
    motes_world_play(world, effect, 0, 0, NULL);
    run(world, 1);
    draw(world, list, NULL);
    const motes_batch* batch = motes_draw_list_get_batch(list, 0);
    CHECK(batch->call == 0 && batch->frame[0] == 1 && batch->sprite->frame_count == 3 &&
          batch->blend == MOTES_BLEND_SCREEN);
    CHECK(batch->filter == MOTES_FILTER_NEAREST && batch->sprite->width * batch->sprite->height >= 27);

    const motes_blur suggested = motes_blur_for_effect(effect, 0);
    motes_blur_picture picture = MOTES_BLUR_PICTURE_INIT;
    CHECK(motes_blur_get_lead_in(suggested) == 2 && motes_blur_update(suggested, list));
    CHECK(motes_blur_get_picture(suggested, &picture) && picture.blend == MOTES_BLEND_ADD && picture.width == 200);
    CHECK(picture.region.x == 100 && picture.region.width == 1 && picture.pixels[100 * 200 + 100].g == 255);
    motes_blur_clear(suggested);
    CHECK(motes_blur_get_picture(suggested, &picture) && picture.region.width == 0);

    const motes_color heat[] = {{9, 0, 0, 255}, {0, 7, 0, 255}, {0, 0, 5, 255}, {1, 1, 1, 255}, {2, 2, 2, 255}};
    motes_blur_def def = MOTES_BLUR_DEF_INIT;
    def.colors = heat, def.color_count = 5, def.stepped = true;
    const motes_blur own = motes_blur_create(&def);
    motes_canvas_def canvas_def = MOTES_CANVAS_DEF_INIT;
    canvas_def.width = canvas_def.height = 200;
    const motes_canvas canvas = motes_canvas_create(&canvas_def);
    CHECK(motes_blur_update_at(own, list, 7));
    motes_canvas_draw_blurred(canvas, list, own); /* A quarter of the heat stays, and an eighth goes to each side. */
    CHECK(memcmp(motes_canvas_get_row(canvas, 100) + 400, "\0\7\0\377\11\0\0\377\0\0\0\0", 12) == 0);
    motes_canvas_clear(canvas, (motes_color){0, 0, 0, 0});
    motes_canvas_draw_blur(canvas, own);
    CHECK(motes_canvas_get_row(canvas, 100)[401] == 7);
    def.radius = 99;
    CHECK(motes_blur_create(&def).id == 0 && heard(1, MOTES_PROBLEM_OUT_OF_RANGE));
    motes_canvas_destroy(canvas);
    motes_blur_destroy(own);
    motes_blur_destroy(suggested);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
}

void test_features(void) {
    const motes_effect effect = effect_from(MOTES_DEFAULT_LOADER, runner);
    list = motes_draw_list_create();
    test_options_and_parameters(effect);
    test_steering_and_emitting_by_hand(effect);
    test_groups_and_rollback(effect);
    test_world_settings();
    test_profile();
    test_threads();
    test_shorter_structs();
    test_surroundings();
    test_frames_and_blur();
    CHECK(motes_blur_for_effect(effect, 0).id == 0 && motes_next_diagnostic() == NULL);
    test_canvas_and_triangles(effect);
    motes_draw_list_destroy(list);
    motes_effect_destroy(effect);
}
