/* The renderer with callbacks, on a library that only takes notes. */
#include "check.h"

#include <motes/renderer.h>

#include <string.h>

typedef struct Notes {
    const char* complaint;
    bool has_new_context, has_no_textures;
    int made, freed, begun, ended, draws, destroyed;
    size_t quads;
    motes_quads last;
    motes_vertex corner; /* The last draw's first. */
    float value;
    int material;
    motes_transform to_world;
} Notes;

static const char* get_target(motes_target* target, void* context) {
    Notes* const notes = context;
    target->width = 200;
    target->height = 100;
    target->from_world = (motes_transform){2, 0, 0, 2, 40, 10};
    target->has_new_context = notes->has_new_context;
    notes->has_new_context = false;
    return notes->complaint;
}

static uint64_t make_texture(int width, int height, void* context) {
    Notes* const notes = context;
    CHECK(width > 0 && height > 0);
    return notes->has_no_textures ? 0 : (uint64_t)++notes->made;
}

static void write_texture(uint64_t texture, const motes_color* pixels, int width, int height, void* context) {
    CHECK(texture == (uint64_t)((Notes*)context)->made && pixels != NULL && width > 0 && height > 0);
}

static void free_texture(uint64_t texture, void* context) {
    CHECK(texture != 0);
    ++((Notes*)context)->freed;
}

static void begin(const motes_transform* to_world, void* context) {
    Notes* const notes = context;
    notes->to_world = *to_world;
    ++notes->begun;
}

static void end(void* context) {
    ++((Notes*)context)->ended;
}

static const char* draw_quads(const motes_quads* quads, void* context) {
    Notes* const notes = context;
    CHECK(notes->begun == notes->ended + 1 && quads->count >= 1 && quads->count <= 4);
    ++notes->draws;
    notes->quads += quads->count;
    notes->last = *quads;
    notes->corner = quads->vertices[0];
    notes->material = quads->material != NULL ? *(const int*)quads->material : 0;
    notes->value = quads->values != NULL ? quads->values[0] : 0;
    return NULL;
}

static void destroy(void* context) {
    ++((Notes*)context)->destroyed;
}

static motes_renderer_def def_for(Notes* notes) {
    return (motes_renderer_def){sizeof(motes_renderer_def),
                                notes,
                                4,
                                get_target,
                                make_texture,
                                write_texture,
                                free_texture,
                                NULL,
                                NULL,
                                begin,
                                end,
                                draw_quads,
                                destroy};
}

#define TEN "[[emitter]]\nbursts = [{ count = 10 }]\nlife = 9\n"

static motes_world world_with(motes_loader loader, const char* text) {
    const motes_world world = motes_world_create(NULL);
    const motes_effect effect = effect_from(loader, text);
    motes_world_play(world, effect, 12, 8, NULL);
    motes_effect_destroy(effect);
    run(world, 1);
    return world;
}

static void test_quads_come_in_parts_under_the_games_camera(void) {
    Notes notes = {0};
    const motes_renderer_def def = def_for(&notes);
    const motes_renderer renderer = motes_renderer_create(&def);
    const motes_world world =
        world_with(MOTES_DEFAULT_LOADER, TEN "blend = 'subtract'\nmaterial = { name = 'm', x = 3 }");
    const motes_view view = motes_renderer_get_view(renderer, world);
    CHECK(view.center_x == 30 && view.center_y == 20 && view.zoom == 2 && view.width == 200 && view.height == 100);

    const int material = 77;
    CHECK(motes_renderer_set_material(renderer, "m", &material, sizeof material));
    CHECK(motes_renderer_draw(renderer, world, NULL));
    CHECK(notes.draws == 3 && notes.quads == 10 && notes.begun == 1 && notes.ended == 1);
    CHECK(notes.to_world.a * notes.corner.x + notes.to_world.tx == 12);
    CHECK(notes.to_world.d * notes.corner.y + notes.to_world.ty == 8);
    CHECK(notes.last.texture == 0 && notes.last.blending.subtracts && notes.material == 77 && notes.value == 3);

    motes_selection nothing = MOTES_SELECTION_INIT;
    nothing.min_layer = 1;
    CHECK(motes_renderer_draw(renderer, world, &nothing) && notes.begun == 1);
    motes_renderer_destroy(renderer);
    CHECK(notes.destroyed == 1);
    motes_world_destroy(world);
}

static void test_textures_are_freed_only_in_their_own_context(void) {
    Notes notes = {0};
    const motes_renderer_def def = def_for(&notes);
    const motes_world world = world_with(MOTES_DEFAULT_LOADER, TEN "draw = 'sprite'\nsprite = 'glow'");
    for (int is_closed = 0; is_closed < 2; ++is_closed) {
        memset(&notes, 0, sizeof notes);
        const motes_renderer renderer = motes_renderer_create(&def);
        notes.has_no_textures = true;
        CHECK(!motes_renderer_draw(renderer, world, NULL) && heard(1, MOTES_PROBLEM_UNSUPPORTED));
        notes.has_no_textures = false;
        CHECK(motes_renderer_draw(renderer, world, NULL) && motes_renderer_draw(renderer, world, NULL));
        notes.has_new_context = true;
        CHECK(motes_renderer_draw(renderer, world, NULL) && notes.made == 2 && notes.last.texture == 2);
        notes.complaint = is_closed ? "closed" : NULL;
        motes_renderer_destroy(renderer);
        CHECK(notes.freed == 1 - is_closed && notes.destroyed == 1);
    }
    motes_world_destroy(world);
}

static void test_a_texture_that_cannot_be_read_is_drawn_as_it_is_and_nothing_distorts(void) {
    Notes notes = {0};
    const motes_renderer_def def = def_for(&notes);
    const motes_renderer renderer = motes_renderer_create(&def);
    const motes_loader loader = motes_loader_create();
    CHECK(motes_loader_add_readable_texture(loader, "s", 5 | MOTES_TEXTURE_UPSIDE_DOWN, 8, 8, false));
    const motes_world world = world_with(loader, TEN "draw = 'sprite'\nsprite = 's'\nalpha = 0.5\n" TEN
                                                     "draw = 'sprite'\nsprite = 'smoke'\ndistortion = {}");
    CHECK(motes_renderer_draw(renderer, world, NULL) && notes.quads == 10 && notes.made == 0);
    CHECK(notes.last.texture == 5 && notes.last.is_games_own && notes.corner.v == 1);
    CHECK(notes.last.blending.source == MOTES_FACTOR_SOURCE_ALPHA && notes.corner.color.r == 255);
    motes_world_destroy(world);
    motes_loader_destroy(loader);
    motes_renderer_destroy(renderer);
}

static void test_bad_calls_are_refused(void) {
    Notes notes = {0};
    motes_renderer_def def = def_for(&notes);
    const motes_renderer renderer = motes_renderer_create(&def);
    CHECK(motes_renderer_create(NULL).id == 0);
    def.max_quads = 0;
    CHECK(motes_renderer_create(&def).id == 0);
    def.draw = NULL;
    CHECK(motes_renderer_create(&def).id == 0 && notes.destroyed == 0 && heard(3, MOTES_PROBLEM_BAD_CALL));

    const motes_draw_list list = motes_draw_list_create();
    const motes_slice slice = MOTES_SLICE_INIT;
    const motes_render_options both = {sizeof both, &slice, motes_blur_create(NULL), false};
    CHECK(motes_renderer_draw_list(renderer, list, NULL) && !motes_renderer_draw_list(renderer, list, &both));
    CHECK(!motes_renderer_set_material(renderer, NULL, NULL, 0) &&
          !motes_renderer_set_material(renderer, "m", NULL, 4));
    CHECK(!motes_renderer_draw(renderer, (motes_world){0}, NULL) && heard(4, MOTES_PROBLEM_BAD_CALL));
    motes_renderer_destroy(renderer);
    const motes_view none = motes_renderer_get_view(renderer, (motes_world){0});
    CHECK(none.struct_size == sizeof none && none.width == 0 && heard(1, MOTES_PROBLEM_BAD_CALL));
    motes_blur_destroy(both.blur);
    motes_draw_list_destroy(list);
}

void test_renderer(void) {
    test_quads_come_in_parts_under_the_games_camera();
    test_textures_are_freed_only_in_their_own_context();
    test_a_texture_that_cannot_be_read_is_drawn_as_it_is_and_nothing_distorts();
    test_bad_calls_are_refused();
}
