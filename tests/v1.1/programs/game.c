/* Calls each C function that is new since release 1.0. */
#include <motes/motes.h>

#include <stddef.h>

int main(void) {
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
    return has_both && whole.ticks == 1 && part.particles == whole.particles && part.play > 0 ? 0 : 1;
}
