// What the C99 tests cannot see: that the C API agrees with the C++ one, and how it behaves on threads.
#include "support/support.hpp"

#include <motes/motes.h>

#include <thread>

namespace motes::test {
namespace {

std::uint64_t hash_from_c(motes_effect effect) {
    const motes_world world = motes_world_create(nullptr);
    motes_play_options options = MOTES_PLAY_OPTIONS_INIT;
    options.rotation = 30;
    options.flip_y = options.keep_alive = options.has_seed = true;
    options.seed = 99;
    motes_instance_emit_particle(world, motes_world_play(world, effect, 1, 2, nullptr), "flames", nullptr);
    motes_world_play(world, effect, 3, 4, &options);
    motes_world_advance(world, 9);
    const std::uint64_t hash = motes_world_get_hash(world);
    motes_world_destroy(world);
    return hash;
}

TEST(CHeader, ThreadsThatShareAnEffectEachGetWhatCppGets) {
    const Effect fire = load_builtin_effect("fireball").value();
    World world;
    world.emit_particle(world.play(fire, {.position = {1, 2}}), "flames");
    world.play(fire, {.position = {3, 4}, .rotation = 30, .flip_y = true, .seed = 99, .keep_alive = true});
    world.advance(9);

    const motes_effect shared = motes_load_builtin_effect("fireball");
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            for (int round = 0; round < 50; ++round) {
                EXPECT_EQ(hash_from_c(shared), world.hash());
            }
            motes_world_step({});
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    EXPECT_EQ(motes_next_diagnostic(), nullptr);
    motes_effect_destroy(shared);
}

TEST(CHeader, TheOtherDefaultsAreThoseOfCpp) {
    const motes_world_def def = MOTES_WORLD_DEF_INIT;
    EXPECT_TRUE(def.max_particles == WorldDef().max_particles && def.max_instances == WorldDef().max_instances);
    EXPECT_EQ(def.max_events, WorldDef().max_events);
    const motes_view view = MOTES_VIEW_INIT;
    EXPECT_TRUE(view.zoom == View().zoom && view.snap == View().snap && !view.has_between_ticks);
    const motes_selection all = MOTES_SELECTION_INIT;
    EXPECT_TRUE(all.min_layer == Selection().min_layer && all.max_layer == Selection().max_layer);
}

} // namespace
} // namespace motes::test
