#include "capi/instances.hpp"

#include "capi/handles.hpp"

namespace motes::capi {
namespace {

Param param_of(const motes_param& given) {
    const std::string name = needed(given.name, "a parameter's name");
    switch (checked(given.type, MOTES_PARAM_COLOR, "type of parameter")) {
    case MOTES_PARAM_NUMBER: return {name, given.number};
    case MOTES_PARAM_VECTOR: return {name, Vec2{given.x, given.y}};
    default: return {name, from_c(given.color)};
    }
}

ParticleDef particle_def(const motes_particle_def& given) {
    return {.position = given_if(given.has_position, Vec2{given.x, given.y}),
            .velocity = given_if(given.has_velocity, Vec2{given.vx, given.vy}),
            .life = given_if(given.has_life, given.life),
            .size = given_if(given.has_size, given.size),
            .rotation = given_if(given.has_rotation, given.rotation),
            .tint = from_c(given.tint),
            .data = std::to_array(given.data)};
}

} // namespace

PlayOptions play_options(Vec2 position, const motes_play_options& given) {
    PlayOptions options = {.position = position,
                           .rotation = given.rotation,
                           .scale = given.scale,
                           .flip_x = given.flip_x,
                           .flip_y = given.flip_y,
                           .tint = from_c(given.tint),
                           .layer = given.layer,
                           .group = {given.group},
                           .time_scale = given.time_scale,
                           .seed = given_if(given.has_seed, given.seed),
                           .keep_alive = given.keep_alive,
                           .own_floor = given.own_floor,
                           .period_ticks = given.period_ticks,
                           .velocity = {static_cast<float>(given.vx), static_cast<float>(given.vy)}};
    for (const motes_param& param : needed(given.params, given.param_count, "params")) {
        options.params.push_back(param_of(param));
    }
    return options;
}

} // namespace motes::capi

using namespace motes;
using namespace motes::capi;

motes_instance motes_world_play(motes_world world, motes_effect effect, float x, float y,
                                const motes_play_options* options) {
    return with_world(__func__, world, [&](World& it) {
        const PlayOptions all = play_options({x, y}, or_defaults(options, MOTES_PLAY_OPTIONS_INIT));
        return motes_instance{it.play(effects().get(effect.id).effect, all).id};
    });
}

void motes_instance_move(motes_world world, motes_instance instance, float x, float y) {
    with_world(__func__, world, [&](World& it) { it.move(Instance{instance.id}, {x, y}); });
}

void motes_instance_teleport(motes_world world, motes_instance instance, float x, float y) {
    with_world(__func__, world, [&](World& it) { it.teleport(Instance{instance.id}, {x, y}); });
}

void motes_instance_set_rotation(motes_world world, motes_instance instance, float degrees) {
    with_world(__func__, world, [&](World& it) { it.set_rotation(Instance{instance.id}, degrees); });
}

void motes_instance_set_scale(motes_world world, motes_instance instance, float scale) {
    with_world(__func__, world, [&](World& it) { it.set_scale(Instance{instance.id}, scale); });
}

void motes_instance_set_flip(motes_world world, motes_instance instance, bool flip_x, bool flip_y) {
    with_world(__func__, world, [&](World& it) { it.set_flip(Instance{instance.id}, flip_x, flip_y); });
}

void motes_instance_set_tint(motes_world world, motes_instance instance, motes_color tint) {
    with_world(__func__, world, [&](World& it) { it.set_tint(Instance{instance.id}, from_c(tint)); });
}

void motes_instance_set_layer(motes_world world, motes_instance instance, int layer) {
    with_world(__func__, world, [&](World& it) { it.set_layer(Instance{instance.id}, layer); });
}

void motes_instance_set_group(motes_world world, motes_instance instance, int group) {
    with_world(__func__, world, [&](World& it) { it.set_group(Instance{instance.id}, Group{group}); });
}

void motes_instance_set_time_scale(motes_world world, motes_instance instance, float time_scale) {
    with_world(__func__, world, [&](World& it) { it.set_time_scale(Instance{instance.id}, time_scale); });
}

void motes_instance_set_paused(motes_world world, motes_instance instance, bool paused) {
    with_world(__func__, world, [&](World& it) { it.set_paused(Instance{instance.id}, paused); });
}

void motes_instance_set_emitting(motes_world world, motes_instance instance, bool emitting) {
    with_world(__func__, world, [&](World& it) { it.set_emitting(Instance{instance.id}, emitting); });
}

void motes_instance_stop(motes_world world, motes_instance instance) {
    with_world(__func__, world, [&](World& it) { it.stop(Instance{instance.id}); });
}

void motes_instance_kill(motes_world world, motes_instance instance) {
    with_world(__func__, world, [&](World& it) { it.kill(Instance{instance.id}); });
}

bool motes_instance_seek(motes_world world, motes_instance instance, double seconds) {
    return with_world(__func__, world, [&](World& it) { return it.seek(Instance{instance.id}, seconds); });
}

double motes_instance_get_time(motes_world world, motes_instance instance) {
    return with_world(__func__, world, [&](World& it) { return it.time(Instance{instance.id}); });
}

bool motes_instance_get_position(motes_world world, motes_instance instance, float* x, float* y) {
    return with_world(__func__, world, [&](World& it) {
        const Vec2 position = it.position(Instance{instance.id});
        *needed(x, "x") = position.x;
        *needed(y, "y") = position.y;
        return it.alive(Instance{instance.id});
    });
}

float motes_instance_get_rotation(motes_world world, motes_instance instance) {
    return with_world(__func__, world, [&](World& it) { return it.rotation(Instance{instance.id}); });
}

float motes_instance_get_scale(motes_world world, motes_instance instance) {
    return with_world(__func__, world, [&](World& it) { return it.scale(Instance{instance.id}); });
}

motes_emitter_id motes_effect_get_emitter_id(motes_effect effect, const char* name) {
    return guarded(__func__, [&] {
        return motes_emitter_id{effects().get(effect.id).effect.emitter_id(needed(name, "name")).id};
    });
}

bool motes_instance_emit_particle_by_id(motes_world world, motes_instance instance, motes_emitter_id emitter,
                                        const motes_particle_def* particle) {
    return with_world(__func__, world, [&](World& it) {
        return it.emit_particle(Instance{instance.id}, EmitterId{emitter.id},
                                particle_def(or_defaults(particle, MOTES_PARTICLE_DEF_INIT)));
    });
}

bool motes_instance_emit_particle(motes_world world, motes_instance instance, const char* emitter,
                                  const motes_particle_def* particle) {
    return with_world(__func__, world, [&](World& it) {
        return it.emit_particle(Instance{instance.id}, needed(emitter, "emitter"),
                                particle_def(or_defaults(particle, MOTES_PARTICLE_DEF_INIT)));
    });
}

size_t motes_instance_shatter(motes_world world, motes_instance instance, const char* emitter,
                              const motes_color* pixels, int width, int height, int row_length) {
    return with_world(__func__, world, [&](World& it) {
        return it.shatter(Instance{instance.id}, needed(emitter, "emitter"),
                          image_from(pixels, width, height, row_length));
    });
}

bool motes_instance_is_alive(motes_world world, motes_instance instance) {
    return with_world(__func__, world, [&](World& it) { return it.alive(Instance{instance.id}); });
}

motes_instance motes_world_get_finished(motes_world world, size_t index) {
    return with_world(__func__, world, [&](World& it) {
        return motes_instance{index < it.finished().size() ? it.finished()[index].id : 0};
    });
}

size_t motes_instance_get_count(motes_world world, motes_instance instance, const char* emitter) {
    return with_world(__func__, world,
                      [&](World& it) { return it.count(Instance{instance.id}, emitter != nullptr ? emitter : ""); });
}

size_t motes_instance_get_count_by_id(motes_world world, motes_instance instance, motes_emitter_id emitter) {
    return with_world(__func__, world,
                      [&](World& it) { return it.count(Instance{instance.id}, EmitterId{emitter.id}); });
}

bool motes_instance_get_timing(motes_world world, motes_instance instance, motes_timing* timing) {
    return with_world(__func__, world, [&](World& it) {
        const Timing found = it.timing(Instance{instance.id});
        fill(timing, "timing", {0, found.endless, found.longest_life, found.full_at, found.settled_at});
        return it.alive(Instance{instance.id});
    });
}

bool motes_instance_get_bounds(motes_world world, motes_instance instance, motes_bounds* bounds) {
    return with_world(__func__, world, [&](World& it) {
        const std::optional<Bounds> box = it.bounds(Instance{instance.id});
        const auto [min, max] = box.value_or(Bounds{});
        *needed(bounds, "bounds") = {min.x, min.y, max.x, max.y};
        return box.has_value();
    });
}
