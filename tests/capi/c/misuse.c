/* Null, stale and made-up handles, null pointers, and callbacks that call back. */
#include "check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define REFUSED(call) CHECK(((void)(call), heard(1, MOTES_PROBLEM_BAD_CALL)))
#define REFUSED_WITH_ZERO(call) CHECK(!(call) && heard(1, MOTES_PROBLEM_BAD_CALL))

static const motes_color white = {255, 255, 255, 255};
static const motes_region region = {0, 0, 1, 1};

static const void* read_nothing(const char* path, size_t* size, void* context) {
    (void)path, (void)size, (void)context;
    return NULL;
}

static void destroy_the_world(const motes_motion_block* block, void* context) {
    const motes_world world = *(const motes_world*)context;
    REFUSED(motes_instance_kill(world, block->instance));
    motes_world_destroy(world);
}

/* Every function that takes a handle, where that is `id` and all else is good. */
static void test_handle(uint64_t id, motes_world good_world, motes_draw_list good_list, motes_canvas good_canvas) {
    const motes_world world = {id};
    const motes_instance one = {1};
    const motes_effect effect = {id};
    const motes_loader loader = {id};
    const motes_watcher watcher = {id};
    const motes_snapshot snapshot = {id};
    const motes_draw_list list = {id};
    const motes_canvas canvas = {id};
    motes_world_stats stats = MOTES_WORLD_STATS_INIT;
    motes_bounds bounds;
    const motes_collider wall = {1};
    const motes_collider_def plane = MOTES_COLLIDER_DEF_INIT;

    REFUSED(motes_world_step(world));
    REFUSED(motes_world_advance(world, 1));
    REFUSED(motes_world_set_quality(world, 1));
    REFUSED(motes_instance_move(world, one, 0, 0));
    REFUSED(motes_instance_teleport(world, one, 0, 0));
    REFUSED(motes_instance_set_rotation(world, one, 0));
    REFUSED(motes_instance_set_scale(world, one, 1));
    REFUSED(motes_instance_set_flip(world, one, true, true));
    REFUSED(motes_instance_set_tint(world, one, white));
    REFUSED(motes_instance_set_layer(world, one, 0));
    REFUSED(motes_instance_set_group(world, one, 0));
    REFUSED(motes_instance_set_time_scale(world, one, 1));
    REFUSED(motes_instance_set_paused(world, one, true));
    REFUSED(motes_instance_set_emitting(world, one, true));
    REFUSED(motes_instance_stop(world, one));
    REFUSED(motes_instance_kill(world, one));
    REFUSED(motes_world_remove_collider(world, wall));
    REFUSED(motes_world_set_wind(world, 0, 0));
    REFUSED_WITH_ZERO(motes_world_get_wind(world, &bounds.min_x, &bounds.min_y));
    REFUSED_WITH_ZERO(motes_world_add_collider(world, &plane).id);
    REFUSED_WITH_ZERO(motes_world_set_collider(world, wall, &plane));
    REFUSED_WITH_ZERO(motes_world_get_event(world, 0, NULL));
    REFUSED_WITH_ZERO(motes_instance_shatter(world, one, "a", &white, 1, 1, 1));
    REFUSED(motes_group_set_paused(world, 0, true));
    REFUSED(motes_group_set_time_scale(world, 0, 1));
    REFUSED(motes_group_stop(world, 0));
    REFUSED(motes_group_kill(world, 0));
    REFUSED(motes_world_replace(good_world, effect, effect));
    REFUSED(motes_world_draw(world, NULL, good_list, NULL));
    REFUSED(motes_world_draw(good_world, NULL, list, NULL));
    REFUSED(motes_loader_set_reader(loader, read_nothing, NULL, NULL));
    REFUSED(motes_canvas_set_clip(canvas, region));
    REFUSED(motes_canvas_clear(canvas, white));
    REFUSED(motes_canvas_draw(canvas, good_list));
    REFUSED(motes_canvas_draw(good_canvas, list));
    REFUSED_WITH_ZERO(motes_world_get_quality(world) > 0);
    REFUSED_WITH_ZERO(motes_world_get_stats(world, &stats));
    REFUSED_WITH_ZERO(motes_world_get_hash(world));
    REFUSED_WITH_ZERO(motes_world_save(good_world, snapshot));
    REFUSED_WITH_ZERO(motes_world_restore(good_world, snapshot));
    REFUSED_WITH_ZERO(motes_world_play(good_world, effect, 0, 0, NULL).id);
    REFUSED_WITH_ZERO(motes_instance_set_param_number(world, one, "a", 0));
    REFUSED_WITH_ZERO(motes_instance_set_param_vector(world, one, "a", 0, 0));
    REFUSED_WITH_ZERO(motes_instance_set_param_color(world, one, "a", white));
    REFUSED_WITH_ZERO(motes_instance_emit_particle(world, one, "a", NULL));
    REFUSED_WITH_ZERO(motes_instance_is_alive(world, one));
    REFUSED_WITH_ZERO(motes_world_get_finished(world, 0).id);
    REFUSED_WITH_ZERO(motes_instance_get_bounds(world, one, &bounds));
    REFUSED_WITH_ZERO(motes_loader_add_image(loader, "a", &white, 1, 1));
    REFUSED_WITH_ZERO(motes_loader_add_texture(loader, "a", 1, 1, 1, false));
    REFUSED_WITH_ZERO(motes_loader_add_region(loader, "a", "b", region));
    REFUSED_WITH_ZERO(motes_loader_add_motion(loader, "a", destroy_the_world, NULL));
    REFUSED_WITH_ZERO(motes_watcher_get_effect(watcher, "a").id);
    REFUSED_WITH_ZERO(motes_watcher_poll(watcher, NULL, 0));
    REFUSED_WITH_ZERO(motes_loader_set_file(loader, "a", "", 0));
    REFUSED_WITH_ZERO(motes_loader_get_wanted_file(loader, 0));
    REFUSED_WITH_ZERO(motes_draw_list_get_call(list, 0));
    REFUSED_WITH_ZERO(motes_draw_list_get_triangles(list, 0));
    REFUSED_WITH_ZERO(motes_draw_list_get_batch(list, 0));
    REFUSED_WITH_ZERO(motes_canvas_get_row(canvas, 0));

    /* A null handle is the default loader, and destroying one is no error. */
    if (id != 0) {
        REFUSED_WITH_ZERO(motes_load_effect(loader, "a").id);
        REFUSED_WITH_ZERO(motes_watcher_create(loader, 0).id);
    }
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
    motes_watcher_destroy(watcher);
    motes_snapshot_destroy(snapshot);
    motes_draw_list_destroy(list);
    motes_canvas_destroy(canvas);
    CHECK(heard(id != 0 ? 7 : 0, MOTES_PROBLEM_BAD_CALL));
}

static void test_arguments(motes_world world, motes_effect effect, motes_draw_list list, motes_loader loader) {
    const motes_instance instance = motes_world_play(world, effect, 0, 0, NULL);
    run(world, 9);
    REFUSED_WITH_ZERO(motes_world_add_collider(world, NULL).id);
    REFUSED_WITH_ZERO(motes_world_get_event(world, 0, NULL));
    REFUSED_WITH_ZERO(motes_world_get_wind(world, NULL, NULL));
    REFUSED_WITH_ZERO(motes_instance_shatter(world, instance, "flames", NULL, 1, 1, 1));
    REFUSED_WITH_ZERO(motes_instance_shatter(world, instance, "flames", &white, 2, 1, 1));
    REFUSED_WITH_ZERO(motes_load_effect(loader, NULL).id);
    REFUSED_WITH_ZERO(motes_load_effect_text(loader, NULL, 9, NULL).id);
    REFUSED_WITH_ZERO(motes_load_builtin_effect(NULL).id);
    REFUSED(motes_loader_set_reader(loader, NULL, NULL, NULL));
    REFUSED_WITH_ZERO(motes_loader_add_image(loader, NULL, &white, 1, 1));
    REFUSED_WITH_ZERO(motes_loader_add_image(loader, "a", NULL, 1, 1));
    REFUSED_WITH_ZERO(motes_loader_add_image(loader, "a", &white, -1, -1));
    REFUSED_WITH_ZERO(motes_loader_add_png(loader, "a", NULL, 9));
    REFUSED_WITH_ZERO(motes_loader_add_texture(loader, "a", 0, 1, 1, false));
    REFUSED_WITH_ZERO(motes_loader_add_region(loader, "a", NULL, region));
    REFUSED_WITH_ZERO(motes_loader_add_motion(loader, "a", NULL, NULL));
    REFUSED_WITH_ZERO(motes_instance_set_param_number(world, instance, NULL, 0));
    REFUSED_WITH_ZERO(motes_instance_emit_particle(world, instance, NULL, NULL));
    REFUSED_WITH_ZERO(motes_world_get_stats(world, NULL));
    REFUSED_WITH_ZERO(motes_instance_get_bounds(world, instance, NULL));
    CHECK(motes_named_palette(NULL, NULL) == NULL);
    CHECK(motes_canvas_create(NULL).id == 0 && heard(1, MOTES_PROBLEM_OUT_OF_RANGE));
    CHECK(motes_world_play(world, effect, NAN, 0, NULL).id == 0 && heard(1, MOTES_PROBLEM_NOT_FINITE));

    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    const motes_param odd = {.name = "a", .type = (motes_param_type)99};
    options.param_count = 1;
    REFUSED_WITH_ZERO(motes_world_play(world, effect, 0, 0, &options).id);
    options.params = &odd;
    REFUSED_WITH_ZERO(motes_world_play(world, effect, 0, 0, &options).id);

    const motes_view zeroed = {.width = 9, .height = 9, .zoom = 1};
    draw(world, list, NULL);
    CHECK(motes_draw_list_get_batch(list, 0) != NULL);
    REFUSED(motes_world_draw(world, &zeroed, list, NULL));
    CHECK(motes_draw_list_get_batch(list, 0) == NULL);

    const motes_instance made_up = {UINT64_MAX};
    motes_instance_move(world, made_up, 1, 1);
    CHECK(!motes_instance_is_alive(world, made_up) && stats_of(world).instances == 1);
}

static void test_calls_from_a_callback(motes_loader loader) {
    motes_world world = motes_world_create(NULL);
    motes_loader_add_motion(loader, "doom", destroy_the_world, &world);
    const motes_effect effect = effect_from(loader, "[[emitter]]\nbursts = [{ count = 1 }]\nmotion = 'doom'");
    motes_world_play(world, effect, 0, 0, NULL);
    motes_world_step(world);
    for (int call = 0; call < 1000; ++call) {
        motes_world_step(world);
    }
    CHECK(strcmp(motes_next_diagnostic()->text, "motes_world_step got a destroyed or unknown world") == 0);
    CHECK(motes_next_diagnostic() == NULL);
    motes_effect_destroy(effect);
}

static void test_a_full_queue(void) {
    for (int number = 0; number < 300; ++number) {
        char name[16];
        snprintf(name, sizeof name, "effect%d", number);
        motes_load_builtin_effect(name);
    }
    CHECK(strstr(motes_next_diagnostic()->message, "effect44") != NULL && heard(255, MOTES_PROBLEM_UNKNOWN_NAME));
}

void test_misuse(void) {
    const motes_world stale = motes_world_create(NULL);
    motes_world_destroy(stale);
    const motes_world world = motes_world_create(NULL);
    const motes_effect effect = motes_load_builtin_effect("fireball");
    const motes_draw_list list = motes_draw_list_create();
    const motes_loader loader = motes_loader_create();
    motes_canvas_def def = MOTES_CANVAS_DEF_INIT;
    def.width = def.height = 1;
    const motes_canvas canvas = motes_canvas_create(&def);

    test_handle(0, world, list, canvas);
    test_handle(stale.id, world, list, canvas);
    test_handle(UINT64_MAX, world, list, canvas);
    const motes_world mistaken = {list.id};
    REFUSED(motes_world_step(mistaken));
    test_arguments(world, effect, list, loader);
    test_calls_from_a_callback(loader);
    test_a_full_queue();

    motes_canvas_destroy(canvas);
    motes_loader_destroy(loader);
    motes_draw_list_destroy(list);
    motes_effect_destroy(effect);
    motes_world_destroy(world);
}
