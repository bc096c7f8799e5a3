// Worlds, their groups and their snapshots.
#include "capi/handles.hpp"

namespace motes::capi {
namespace {

Table<Snapshot>& snapshots() {
    return table<Snapshot>("snapshot");
}

bool fill_profile(motes_profile* profile, const Profile& it) {
    return fill(profile, "profile",
                {0, it.ticks, it.particles, it.play, it.move, it.events, it.spawn, it.upkeep, it.draw});
}

WorldDef world_def(const motes_world_def& given) {
    return {.tick_rate = given.tick_rate,
            .seed = given.seed,
            .axes = {given.pixels_per_unit, given.y_up},
            .max_catch_up = given.max_catch_up,
            .max_particles = given.max_particles,
            .max_instances = given.max_instances,
            .max_events = given.max_events,
            .allocator = {given.allocate, given.release, given.allocator_context},
            .reserved_bytes = given.reserved_bytes,
            .parallel_for = parallel_for_of(given),
            .log = report};
}

} // namespace
} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_world motes_world_create(const motes_world_def* def) {
    return guarded(__func__,
                   [&] { return motes_world{worlds().add(World(world_def(or_defaults(def, MOTES_WORLD_DEF_INIT))))}; });
}

void motes_world_destroy(motes_world world) {
    guarded(__func__, [&] { worlds().remove(world.id); });
}

void motes_world_clear(motes_world world) {
    with_world(__func__, world, [&](World& it) { it.clear(); });
}

void motes_world_step(motes_world world) {
    with_world(__func__, world, [&](World& it) { it.step(); });
}

void motes_world_advance(motes_world world, double dt) {
    with_world(__func__, world, [&](World& it) { it.advance(dt); });
}

void motes_world_set_quality(motes_world world, float share) {
    with_world(__func__, world, [&](World& it) { it.set_quality(share); });
}

float motes_world_get_quality(motes_world world) {
    return with_world(__func__, world, [&](World& it) { return it.quality(); });
}

uint64_t motes_world_get_hash(motes_world world) {
    return with_world(__func__, world, [&](World& it) { return it.hash(); });
}

bool motes_world_get_stats(motes_world world, motes_world_stats* stats) {
    return with_world(__func__, world, [&](World& it) {
        const WorldStats now = it.stats();
        return fill(stats, "stats",
                    {0, now.ticks, now.instances, now.particles, now.births, now.dropped_births, now.dropped_events,
                     now.dropped_instances, now.bytes, now.peak_bytes});
    });
}

void motes_world_start_profile(motes_world world) {
    with_world(__func__, world, [&](World& it) { it.start_profile(); });
}

void motes_world_stop_profile(motes_world world) {
    with_world(__func__, world, [&](World& it) { it.stop_profile(); });
}

bool motes_world_get_profile(motes_world world, motes_profile* profile) {
    return with_world(__func__, world, [&](World& it) { return fill_profile(profile, it.profile()); });
}

bool motes_world_get_effect_profile(motes_world world, motes_effect effect, motes_profile* profile) {
    return with_world(__func__, world,
                      [&](World& it) { return fill_profile(profile, it.profile(effects().get(effect.id).effect)); });
}

void motes_world_replace(motes_world world, motes_effect old_effect, motes_effect new_effect) {
    with_world(__func__, world, [&](World& it) {
        it.replace(effects().get(old_effect.id).effect, effects().get(new_effect.id).effect);
    });
}

void motes_group_set_paused(motes_world world, int group, bool paused) {
    with_world(__func__, world, [&](World& it) { it.set_paused(Group{group}, paused); });
}

void motes_group_set_time_scale(motes_world world, int group, float time_scale) {
    with_world(__func__, world, [&](World& it) { it.set_time_scale(Group{group}, time_scale); });
}

void motes_group_stop(motes_world world, int group) {
    with_world(__func__, world, [&](World& it) { it.stop(Group{group}); });
}

void motes_group_kill(motes_world world, int group) {
    with_world(__func__, world, [&](World& it) { it.kill(Group{group}); });
}

motes_snapshot motes_snapshot_create() {
    return guarded(__func__, [] { return motes_snapshot{snapshots().add({})}; });
}

void motes_snapshot_destroy(motes_snapshot snapshot) {
    guarded(__func__, [&] { snapshots().remove(snapshot.id); });
}

bool motes_world_save(motes_world world, motes_snapshot snapshot) {
    return with_world(__func__, world, [&](World& it) { return it.save(*snapshots().use(snapshot.id)); });
}

bool motes_world_restore(motes_world world, motes_snapshot snapshot) {
    return with_world(__func__, world, [&](World& it) { return it.restore(*snapshots().use(snapshot.id)); });
}
