/* Calls each C function that is new since release 1.0. */
#include <motes/motes.h>

#include <stddef.h>
#include <string.h>

static bool steers(void) {
    const char text[] = "params = { n = 1, at = { x = 0, y = 0 }, hue = '#fff' }\n"
                        "[[emitter]]\nname = 'dot'\ninherit_velocity = 1\nlife = 0.01\nevents = { death = true }";
    const motes_effect effect = motes_load_effect_text(MOTES_DEFAULT_LOADER, text, sizeof text - 1, NULL);
    const motes_world world = motes_world_create(NULL);
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.rotation = 30;
    options.scale = 2;
    options.vx = 60;
    const motes_instance it = motes_world_play(world, effect, 3, 4, &options);
    float x = 0;
    float y = 0;
    const bool is_placed = motes_instance_get_position(world, it, &x, &y) && x == 3 && y == 4 &&
                           motes_instance_get_rotation(world, it) == 30 && motes_instance_get_scale(world, it) == 2;

    const motes_param_id at = motes_effect_get_param_id(effect, "at");
    const motes_color red = {255, 0, 0, 255};
    motes_param n;
    motes_param place;
    motes_param hue;
    const bool has_params =
        motes_instance_set_param_number_by_id(world, it, motes_effect_get_param_id(effect, "n"), 7) &&
        motes_instance_set_param_vector_by_id(world, it, at, 8, 9) &&
        motes_instance_set_param_color_by_id(world, it, motes_effect_get_param_id(effect, "hue"), red) &&
        motes_instance_get_param(world, it, "n", &n) && n.type == MOTES_PARAM_NUMBER && n.number == 7 &&
        motes_instance_get_param_by_id(world, it, at, &place) && place.type == MOTES_PARAM_VECTOR && place.y == 9 &&
        motes_instance_get_param(world, it, "hue", &hue) && hue.type == MOTES_PARAM_COLOR && hue.color.g == 0;

    const motes_emitter_id dot = motes_effect_get_emitter_id(effect, "dot");
    motes_particle_def lasting = MOTES_PARTICLE_DEF_INIT;
    lasting.has_life = true;
    lasting.life = 9;
    motes_instance_emit_particle_by_id(world, it, dot, &lasting);
    motes_instance_emit_particle_by_id(world, it, dot, NULL);
    motes_world_step(world);
    motes_event death = MOTES_EVENT_INIT;
    const bool has_emitted = motes_instance_get_count_by_id(world, it, dot) == 1 &&
                             motes_world_get_event(world, 0, &death) && death.emitter_id.id == dot.id && death.vx == 60;

    motes_world_clear(world);
    const bool is_cleared = !motes_instance_get_position(world, it, &x, &y);
    motes_effect_destroy(effect);
    motes_world_destroy(world);
    return is_placed && has_params && has_emitted && is_cleared;
}

static bool profiles(void) {
    const motes_world world = motes_world_create(NULL);
    const motes_effect fire = motes_load_builtin_effect("fire");
    motes_profile whole = MOTES_PROFILE_INIT;
    motes_profile part = MOTES_PROFILE_INIT;

    motes_world_start_profile(world);
    motes_world_play(world, fire, 0, 0, NULL);
    motes_world_step(world);
    motes_world_stop_profile(world);
    motes_world_step(world);
    const bool has_both = motes_world_get_profile(world, &whole) && motes_world_get_effect_profile(world, fire, &part);

    motes_effect_destroy(fire);
    motes_world_destroy(world);
    return has_both && whole.ticks == 1 && part.particles == whole.particles && part.play > 0;
}

static bool composes(void) {
    const char text[] = "blur = { radius = 1, fade_time = 0.5, max_layer = 0 }\n"
                        "[[emitter]]\nbursts = [{ count = 1 }]\ndraw = 'square'\nsize = 4\n"
                        "[[emitter]]\nbursts = [{ count = 1 }]\noffset.y = 5\nground = 'birth'\nlayer = 1\n"
                        "material = { name = 'glass', x = 1, y = 2, z = 3, w = 4 }";
    const motes_effect effect = motes_load_effect_text(MOTES_DEFAULT_LOADER, text, sizeof text - 1, NULL);
    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    const motes_draw_list composed = motes_draw_list_create();
    motes_world_play(world, effect, 0, 0, NULL);
    motes_world_step(world);
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 16;
    view.rotation = 90;
    motes_selection selection = MOTES_SELECTION_INIT;
    selection.sort = MOTES_SORT_INSTANCES;
    motes_world_draw(world, &view, list, &selection);

    motes_slice slice = MOTES_SLICE_INIT;
    slice.has_up_to = true;
    slice.up_to = 2;
    const motes_compose_def def = MOTES_COMPOSE_DEF_INIT;
    motes_draw_list_compose(list, composed, &slice, &def);
    const bool is_blurred = motes_draw_list_get_triangles(composed, 0)->sprite->is_fleeting &&
                            motes_draw_list_get_triangles(composed, 1) == NULL &&
                            motes_effect_get_blur_lead_in(effect) == 2;

    motes_draw_list_compose(list, composed, NULL, NULL);
    const motes_batch* const batch = motes_draw_list_get_batch(composed, 1);
    const motes_gpu_marks* const marks = motes_draw_list_get_gpu_marks(composed, 1);
    const bool has_material = batch->ground == 5 && batch->x[0] == 5 && batch->value_w[0] == 4 &&
                              strcmp(marks->material, "glass") == 0 && marks->count == 1 && marks->values[5] == 2 &&
                              motes_draw_list_get_triangles(composed, 1)->values[2] == 3 &&
                              strstr(motes_gpu_shader_source(MOTES_SHADER_PLAIN_MATERIAL), "motes_material") != NULL;

    motes_canvas_def shape = MOTES_CANVAS_DEF_INIT;
    shape.width = shape.height = 16;
    const motes_canvas canvas = motes_canvas_create(&shape);
    motes_canvas_draw_slice(canvas, list, &slice);
    const bool is_sliced = motes_canvas_get_row(canvas, 8)[32] > 200 && motes_canvas_get_row(canvas, 7)[52] == 0;

    motes_world_draw(world, &view, list, NULL);
    const bool is_outdated = motes_draw_list_get_batch(composed, 0) == NULL;
    motes_draw_list_clear_trails(composed);

    motes_canvas_destroy(canvas);
    motes_draw_list_destroy(composed);
    motes_draw_list_destroy(list);
    motes_effect_destroy(effect);
    motes_world_destroy(world);
    return is_blurred && has_material && is_sliced && is_outdated;
}

static bool serves_a_display_list(void) {
    const char text[] = "params.drop = 2\n[[emitter]]\nbursts = [{ count = 1 }]\nspeed = 600\ndirection = 90\n"
                        "collision = { type = 'stick', floor = '$drop' }";
    const motes_loader loader = motes_loader_create();
    motes_loader_set_report_hits(loader, true);
    const motes_effect effect = motes_load_effect_text(loader, text, sizeof text - 1, NULL);
    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    motes_instance order[2];
    order[1] = motes_world_play(world, effect, 1, 0, NULL);
    order[0] = motes_world_play(world, effect, 5, 0, NULL);
    motes_world_advance(world, 0.1);
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 16;
    motes_world_draw_instances(world, &view, list, order, 2);
    motes_event event = MOTES_EVENT_INIT;
    motes_param param = {0};
    const bool is_right = motes_draw_list_get_batch(list, 0)->x[0] == 5 && motes_world_get_event(world, 1, &event) &&
                          motes_effect_get_param(effect, "drop", &param) && param.number == 2 &&
                          !motes_effect_has_passes(effect);

    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
    return is_right;
}

static bool serves_an_interpreter(void) {
    const char text[] = "[[emitter]]\nbursts = [{ count = 2 }]\ndraw = 'sprite'\nsprite = 'dot'\nadditive = 1";
    const motes_color half_red = {128, 0, 0, 128};
    const motes_loader loader = motes_loader_create();
    const bool is_given = motes_loader_set_file(loader, "a.toml", text, sizeof text - 1) &&
                          motes_loader_add_texture(loader, "dot", 7, 1, 1, true) &&
                          motes_loader_add_read_back(loader, "dot", &half_red, 1, 1);
    const motes_effect effect = motes_load_effect(loader, "a.toml");
    const bool has_wanted = strcmp(motes_loader_get_wanted_file(loader, 0), "a.toml") == 0;

    const motes_world world = motes_world_create(NULL);
    const motes_draw_list list = motes_draw_list_create();
    motes_world_play(world, effect, 0, 0, NULL);
    motes_world_step(world);
    motes_view view = MOTES_VIEW_INIT;
    view.width = view.height = 4;
    motes_world_draw(world, &view, list, NULL);
    const motes_draw_call* const call = motes_draw_list_get_call(list, 0);
    const bool is_summed_up = call->mark_count == 2 && call->has_only_quads && call->adds_light &&
                              !call->lacks_pixels && !call->distorts && call->material == NULL &&
                              call->sprite->texture == 7 && call->blend == MOTES_BLEND_NORMAL;

    motes_color pixels[16] = {{128, 0, 0, 128}};
    uint16_t indices[12];
    const bool has_converted = motes_unpremultiply(pixels, 2, sizeof *pixels) && motes_bleed_edges(pixels, 2, 1) &&
                               pixels[1].r == 255 && motes_fill_quad_indices(indices, 2) && indices[11] == 7;
    const motes_blur blur = motes_blur_create(NULL);
    const bool has_copied = motes_blur_update(blur, list) && motes_blur_copy_region(blur, pixels, 4, 4);

    motes_bake_def def = MOTES_BAKE_DEF_INIT;
    def.width = def.height = 4;
    const motes_animation animation = motes_bake(effect, &def);
    motes_color* const frames[] = {pixels};
    const bool has_frames = motes_animation_draw_frames(animation, frames, 1);

    motes_animation_destroy(animation);
    motes_blur_destroy(blur);
    motes_draw_list_destroy(list);
    motes_world_destroy(world);
    motes_effect_destroy(effect);
    motes_loader_destroy(loader);
    return is_given && has_wanted && is_summed_up && has_converted && has_copied && has_frames;
}

static float next_hit(motes_world world, motes_effect drop) {
    motes_event event = MOTES_EVENT_INIT;
    motes_world_play(world, drop, 2, 0, NULL);
    for (int tick = 0; tick < 60; ++tick) {
        motes_world_step(world);
        if (motes_world_get_event(world, 0, &event)) {
            return event.y + 0.1F;
        }
    }
    return 0;
}

static bool lays_terrain(void) {
    const char text[] = "[[emitter]]\nbursts = [{ count = 1 }]\ndrift = { y = 100 }\ncollision = { type = 'die' }\n"
                        "events = { hit = true }";
    const motes_effect drop = motes_load_effect_text(MOTES_DEFAULT_LOADER, text, sizeof text - 1, NULL);
    const motes_world world = motes_world_create(NULL);
    motes_collider_def def = MOTES_COLLIDER_DEF_INIT;
    def.type = MOTES_COLLIDER_TILE_GRID;
    def.columns = def.rows = 8;
    def.width = def.height = 10;
    def.copy = true;
    const motes_collider it = motes_world_add_collider(world, &def);
    const bool has_slope =
        motes_world_set_tile(world, it, 0, 5, MOTES_TILE_SLOPE_UP) && !motes_world_set_tile(world, it, 0, 5, 256) &&
        motes_world_get_tile(world, it, 0, 5) == MOTES_TILE_SLOPE_UP && (int)next_hit(world, drop) == 58;

    const float points[] = {10, 20, 0, 20, 0, 30};
    def.type = MOTES_COLLIDER_POLYGON;
    def.points = points;
    def.point_count = 3;
    def.y = 5;
    const bool has_polygon = motes_world_teleport_collider(world, it, &def) && (int)next_hit(world, drop) == 25;
    def.type = MOTES_COLLIDER_CHAIN;
    def.closed = def.one_sided = true;
    const bool has_chain = motes_world_teleport_collider(world, it, &def) && (int)next_hit(world, drop) == 33;

    motes_world_destroy(world);
    motes_effect_destroy(drop);
    return has_slope && has_polygon && has_chain;
}

static bool blasts_sand(void) {
    const char text[] = "[[emitter]]\nname = 'sand'\nbursts = [{ count = 1 }]\nlife = 9\nmatter = { type = 'grain' }";
    const motes_effect sand = motes_load_effect_text(MOTES_DEFAULT_LOADER, text, sizeof text - 1, NULL);
    const motes_world world = motes_world_create(NULL);
    motes_world_play(world, sand, 0, 0, NULL);
    motes_world_step(world);
    motes_blast blast = MOTES_BLAST_INIT;
    blast.x = -10;
    blast.radius = 20;
    blast.speed = 120;
    blast.velocity_y = 240;
    motes_world_blast(world, &blast, NULL);
    motes_world_step(world);
    const motes_bounds box = {0.99F, 1.99F, 1.01F, 2.01F};
    const bool has_moved = motes_effect_interacts(sand) && motes_world_count_in(world, &box, NULL, NULL) == 1 &&
                           motes_world_count_in(world, &box, NULL, "snow") == 0;
    motes_world_destroy(world);
    motes_effect_destroy(sand);
    return has_moved;
}

int main(void) {
    return steers() && profiles() && composes() && serves_a_display_list() && serves_an_interpreter() &&
                   lays_terrain() && blasts_sand()
               ? 0
               : 1;
}
