// The calls that change a playing instance.
#include "sim/controls.hpp"

#include "base/diagnostics.hpp"
#include "sim/axes.hpp"

namespace motes {
namespace detail {
namespace {

InstanceState* find_instance(WorldState& world, Instance instance) {
    const Address* address = world.sim.find(instance);
    return address == nullptr ? nullptr : &world.sim.effects[address->effect].instances[address->index];
}

// A tile scales with its instance. Its particles must spread with it, or they would leave part of it bare.
void stretch_tiles(EffectState& effect, std::size_t index, float new_scale) {
    const InstanceState& instance = effect.instances[index];
    for (std::size_t e = 0; e < effect.pools.size(); ++e) {
        const Emitter& emitter = effect.program->emitters[e];
        const Run& run = effect.pools[e].runs[index];
        const auto stretch = [&](Column column, float centre, float from, float to) {
            if (from == to || run.used == 0) {
                return;
            }
            float* const cells = effect.pools[e].columns_at(run.first)[column];
            for (std::size_t i = 0; cells != nullptr && i < run.used; ++i) {
                cells[i] = centre + (cells[i] - centre) * (to / from);
            }
        };
        const Vec2 from = tile_size(emitter, instance.scale);
        const Vec2 to = tile_size(emitter, new_scale);
        const Vec2 centre = emitter.follows_instance ? Vec2{} : instance.latest.position;
        for (const Column x : place_columns) {
            stretch(x, centre.x, from.x, to.x);
            stretch(after(x), centre.y, from.y, to.y);
        }
    }
}

} // namespace

bool accepts_pose(const WorldState& world, const Pose& pose) {
    return world.accepts(pose.position, "a position") &&
           world.accepts(pose.rotation, -limits::number, limits::number, "a rotation");
}

bool accepts_scale(const WorldState& world, float scale) {
    return world.accepts(scale, 0, limits::scale, "a scale");
}

bool accepts_time_scale(const WorldState& world, float time_scale) {
    return world.accepts(time_scale, 0, fastest_time_scale, "a time scale");
}

bool accepts_layer(const WorldState& world, int layer) {
    return world.accepts(layer, -1e6, 1e6, "a layer");
}

bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, std::string_view name,
                 const ParamValue& value) {
    const std::vector<Param>& params = effect.program->def.params;
    const std::optional<FoundParam> found = find_param(params, name);
    if (!found) {
        world.refuse(Problem::unknown_name,
                     "unknown parameter " + in_quotes(name) +
                         (params.empty() ? "; the effect has none" : suggest(name, param_names(params))));
        return false;
    }
    if (found->value.index() != value.index()) {
        world.refuse(Problem::wrong_type, "the parameter " + in_quotes(name) + " is " +
                                              std::string(kind_of(found->value)) + ", not " +
                                              std::string(kind_of(value)));
        return false;
    }
    if (!is_sane_param(value)) {
        world.refuse(Problem::out_of_range, "the parameter " + in_quotes(name) + " must be finite, and within " +
                                                number_text(limits::number) + " of 0");
        return false;
    }
    write_slots(value, effect.params_of(instance) + found->slot);
    effect.instances[instance].params_set |= std::uint64_t{1} << found->index;
    return true;
}

void refresh_scale(EffectState& effect, std::size_t index) {
    InstanceState& instance = effect.instances[index];
    const double own =
        evaluate_once(effect.program->scale, effect.params_of(index), Hasher().add(instance.seed).value32());
    const float scale = to_float(std::clamp(own * instance.given_scale, 0.0, limits::scale));
    if (scale != instance.scale) {
        stretch_tiles(effect, index, scale);
        instance.scale = scale;
    }
    instance.largest_scale = std::max(instance.largest_scale, scale);
}

bool accepts_period(const WorldState& world, int ticks) {
    return world.accepts(ticks, 0, std::floor(limits::period_seconds * world.sim.tick_rate), "a period in ticks");
}

Clock step_for(float time_scale) {
    return to_clock(double{time_scale} * one_tick);
}

} // namespace detail

using detail::find_instance;

void World::move(Instance instance, Vec2 position) {
    if (auto* state = find_instance(*state_, instance); state != nullptr && accepts_pose(*state_, {position})) {
        state->go_to(state_->def.axes.to_pixels(position));
    }
}

void World::teleport(Instance instance, Vec2 position) {
    if (auto* state = find_instance(*state_, instance); state != nullptr && accepts_pose(*state_, {position})) {
        state->go_to(state_->def.axes.to_pixels(position));
        state->settle();
    }
}

void World::set_rotation(Instance instance, float degrees) {
    if (auto* state = find_instance(*state_, instance); state != nullptr && accepts_pose(*state_, {{}, degrees})) {
        state->latest.rotation = detail::other_angle(state_->def.axes, degrees);
    }
}

void World::set_scale(Instance instance, float scale) {
    if (const auto* address = state_->sim.find(instance); address != nullptr && accepts_scale(*state_, scale)) {
        detail::EffectState& effect = state_->sim.effects[address->effect];
        effect.instances[address->index].given_scale = detail::to_float(scale);
        refresh_scale(effect, address->index);
    }
}

void World::set_flip(Instance instance, bool flip_x, bool flip_y) {
    if (auto* state = find_instance(*state_, instance)) {
        state->flip_x = flip_x;
        state->flip_y = flip_y;
    }
}

void World::set_tint(Instance instance, Color tint) {
    if (auto* state = find_instance(*state_, instance)) {
        state->tint = tint;
    }
}

void World::set_layer(Instance instance, int layer) {
    if (auto* state = find_instance(*state_, instance); state != nullptr && accepts_layer(*state_, layer)) {
        state->layer = layer;
    }
}

void World::set_group(Instance instance, Group group) {
    if (auto* state = find_instance(*state_, instance)) {
        state->resumed = state->resumed || state_->sim.pace_of(state->group).stands_still();
        state->group = group;
    }
}

void World::set_time_scale(Instance instance, float time_scale) {
    if (auto* state = find_instance(*state_, instance); state != nullptr && accepts_time_scale(*state_, time_scale)) {
        state->resumed = state->resumed || state->step == 0;
        state->step = detail::step_for(time_scale);
    }
}

void World::set_paused(Instance instance, bool paused) {
    if (auto* state = find_instance(*state_, instance)) {
        state->resumed = state->resumed || (state->paused && !paused);
        state->paused = paused;
    }
}

void World::set_emitting(Instance instance, bool emitting) {
    if (auto* state = find_instance(*state_, instance)) {
        state->resumed = state->resumed || (!state->emitting && emitting);
        state->emitting = emitting;
    }
}

bool World::set_param(Instance instance, std::string_view name, const ParamValue& value) {
    const detail::Address* address = state_->sim.find(instance);
    if (address == nullptr) {
        return false;
    }
    detail::EffectState& effect = state_->sim.effects[address->effect];
    if (!write_param(*state_, effect, address->index, name, value)) {
        return false;
    }
    refresh_scale(effect, address->index);
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        const detail::ScheduleInputs inputs = state_->sim.schedule_inputs(effect, emitter, address->index);
        effect.pools[emitter].runs[address->index].schedule.refresh(inputs);
    }
    return true;
}

} // namespace motes
