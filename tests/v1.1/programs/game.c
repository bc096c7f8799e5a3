/* Calls each C function that is new since release 1.0. */
#include <motes/motes.h>

#include <stddef.h>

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

int main(void) {
    return steers() && profiles() ? 0 : 1;
}
