#include "sim/world/placement.hpp"

#include "sim/emission/manual_emission.hpp"
#include "sim/world/controls.hpp"
#include "sim/world/profile.hpp"
#include "sim/world/seek.hpp"

namespace motes::detail {
namespace {

// A stopped instance cannot be sought, and one without a prewarm needs nothing.
bool has_prewarm_to_redo(const EffectState& effect, std::size_t index) {
    const auto has_run = [&](const Pool& pool) { return pool.runs[index].clock > 0; };
    return !effect.instances[index].stopped && std::any_of(effect.pools.begin(), effect.pools.end(), has_run);
}

// Whether its particles would have gone another way in another place.
bool feels_its_place(const Simulation& sim, const Program& program) {
    return !program.target_axes.empty() || program.has_interaction ||
           std::any_of(program.emitters.begin(), program.emitters.end(),
                       [&](const Emitter& it) { return it.motion || (it.def->collision && !sim.colliders.empty()); });
}

// For a new instance. One that waits, such as weather that is paused, may be placed in every frame. A prewarm is too
// dear for that, so it is put off until the first tick. Returns whether it has been made.
bool play_again(WorldState& world, EffectState& effect, std::size_t index, bool is_needed_later = true) {
    InstanceState& instance = effect.instances[index];
    carry_queued_pixels(effect, index);
    if (!has_prewarm_to_redo(effect, index)) {
        return false;
    }
    if (instance.has_waited) {
        instance.owes_prewarm = instance.owes_prewarm || is_needed_later;
        effect.owes_prewarms = effect.owes_prewarms || is_needed_later;
        return false;
    }
    const Stopwatch stopwatch(world, Phase::play);
    return restart_instance(world, effect, index);
}

void carry_particles(EffectState& effect, std::size_t index, Vec2 by) {
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        const Run& run = effect.pools[emitter].runs[index];
        if (run.used == 0 || effect.program->emitters[emitter].follows_instance) {
            continue;
        }
        const auto carry = [&](Column column, float distance) {
            float* const cells = effect.pools[emitter].columns_at(run.first)[column];
            for (std::size_t i = 0; cells != nullptr && i < run.used; ++i) {
                cells[i] += distance;
            }
        };
        for (const Column x : place_columns) {
            carry(x, by.x);
            carry(after(x), by.y);
        }
        for (const Column level : level_columns) {
            carry(level, by.y);
        }
    }
}

void place(WorldState& world, EffectState& effect, std::size_t index, Vec2 position) {
    InstanceState& instance = effect.instances[index];
    const Vec2 by = position - instance.latest.position;
    instance.latest.position = position;
    instance.frame_start = instance.tick_start = instance.tick_end = instance.latest;
    // One that is under way is taken to have come from where it was played.
    instance.anchor = instance.is_under_way ? instance.anchor : Point(position);
    instance.visited = {position, position};
    if (!play_again(world, effect, index, feels_its_place(world.sim, *effect.program))) {
        carry_particles(effect, index, by);
    }
}

} // namespace

void make_owed_prewarms(WorldState& world) {
    for (EffectState& effect : world.sim.playing_effects()) {
        if (!std::exchange(effect.owes_prewarms, false)) {
            continue;
        }
        for (std::size_t index = 0; index < effect.instances.size(); ++index) {
            InstanceState& instance = effect.instances[index];
            if (!instance.owes_prewarm || !instance.handle) {
                continue;
            }
            if (world.sim.step_of(instance) == 0) {
                effect.owes_prewarms = true;
                continue;
            }
            instance.owes_prewarm = false;
            if (has_prewarm_to_redo(effect, index)) {
                const Stopwatch stopwatch(world, Phase::play);
                restart_instance(world, effect, index);
            }
        }
    }
}

void move_instance(WorldState& world, EffectState& effect, std::size_t index, Vec2 position) {
    InstanceState& instance = effect.instances[index];
    if (position == instance.latest.position) {
        return;
    }
    if (!instance.is_new || instance.is_under_way) {
        instance.go_to(position);
        effect.is_moving = true;
        return;
    }
    if (!effect.meters.empty()) {
        effect.meters_of(index)[position_meter].add_placing(position - instance.latest.position);
    }
    place(world, effect, index, position);
}

void teleport_instance(WorldState& world, EffectState& effect, std::size_t index, Vec2 position) {
    InstanceState& instance = effect.instances[index];
    if (instance.is_new && position != instance.latest.position) {
        place(world, effect, index, position);
        return;
    }
    if (!effect.meters.empty() && position != instance.frame_start.position) {
        effect.meters_of(index)[position_meter].add_teleport();
    }
    instance.go_to(position);
    instance.settle();
}

void turn_instance(WorldState& world, EffectState& effect, std::size_t index, float degrees) {
    InstanceState& instance = effect.instances[index];
    const Pose before = instance.latest;
    instance.latest.rotation = degrees;
    if (instance.latest == before) {
        return;
    }
    if (!instance.is_new) {
        effect.is_moving = true;
        return;
    }
    if (!effect.meters.empty()) {
        effect.meters_of(index)[rotation_meter].add_placing({to_float(turn_between(before, instance.latest)), 0});
    }
    instance.frame_start.rotation = instance.tick_start.rotation = instance.tick_end.rotation = degrees;
    play_again(world, effect, index);
}

void scale_instance(WorldState& world, EffectState& effect, std::size_t index, float scale) {
    InstanceState& instance = effect.instances[index];
    if (std::exchange(instance.given_scale, scale) != scale) {
        refresh_scale(effect, index);
        if (instance.is_new) {
            play_again(world, effect, index);
        }
    }
}

void flip_instance(WorldState& world, EffectState& effect, std::size_t index, bool flip_x, bool flip_y) {
    InstanceState& instance = effect.instances[index];
    const bool has_changed = instance.flip_x != flip_x || instance.flip_y != flip_y;
    instance.flip_x = flip_x;
    instance.flip_y = flip_y;
    if (has_changed && instance.is_new) {
        play_again(world, effect, index);
    }
}

} // namespace motes::detail
