#include "sim/world/controls.hpp"

#include "base/diagnostics.hpp"
#include "sim/world/emitter_space.hpp"
#include "sim/world/param_notes.hpp"

namespace motes::detail {
namespace {

// A tile scales with its instance. Its particles must spread with it, or they would leave part of it bare.
void rescale_tiles(EffectState& effect, std::size_t index, float new_scale) {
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

bool is_given_by(const TargetAxis& axis, const FoundParam& param) {
    return axis.source >= param.slot && axis.source < param.slot + slot_count(param.value);
}

} // namespace

bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, const FoundParam& param,
                 const ParamValue& value) {
    const auto subject = [&] {
        const Param& whole = effect.program->def.params[param.index];
        return (whole.value.index() == param.value.index() ? "the parameter " : "a component of the parameter ") +
               in_quotes(whole.name);
    };
    if (param.value.index() != value.index()) {
        world.refuse(Problem::wrong_type,
                     subject() + " is " + std::string(kind_of(param.value)) + ", not " + std::string(kind_of(value)));
        return false;
    }
    if (!is_sane_param(value)) {
        world.refuse(Problem::out_of_range,
                     subject() + " must be finite, and within " + number_text(limits::number) + " of 0");
        return false;
    }
    double* const row = effect.params_of(instance);
    write_slots(value, row + param.slot);
    for (const TargetAxis& axis : effect.program->target_axes) {
        if (is_given_by(axis, param)) {
            row[axis.shift] = 0; // The game gives places from today's origin.
        }
    }
    note_origin_of(effect, instance, param);
    effect.has_own_params = true;
    effect.instances[instance].params_set |= std::uint64_t{1} << param.index;
    return true;
}

ParamValue read_param(const EffectState& effect, std::size_t instance, const FoundParam& param) {
    const double* const row = effect.params_of(instance);
    std::array<double, 4> slots = {};
    std::copy_n(row + param.slot, slot_count(param.value), slots.begin());
    // A number may be a length as well as a place.
    if (std::holds_alternative<Vec2>(effect.program->def.params[param.index].value)) {
        for (const TargetAxis& axis : effect.program->target_axes) {
            if (is_given_by(axis, param)) {
                slots[axis.source.value_or(0) - param.slot] += row[axis.shift];
            }
        }
    }
    return read_slots(param.value, slots.data());
}

void derive_params(EffectState& effect, std::size_t index) {
    const Program& program = *effect.program;
    double* const row = effect.params_of(index);
    program.row.derive(row, Hasher().add(effect.instances[index].seed).value32(), [&](ParamSlot slot) {
        effect.has_own_params = true;
        for (const TargetAxis& axis : program.target_axes) {
            row[axis.shift] = axis.source == slot ? 0 : row[axis.shift];
        }
    });
}

void refresh_scale(EffectState& effect, std::size_t index) {
    InstanceState& instance = effect.instances[index];
    const double own =
        evaluate_once(effect.program->scale, effect.params_of(index), {Hasher().add(instance.seed).value32()});
    const float scale = to_float(std::clamp(own * instance.given_scale, 0.0, limits::scale));
    if (scale != instance.scale) {
        rescale_tiles(effect, index, scale);
        instance.scale = scale;
    }
    instance.largest_scale = std::max(instance.largest_scale, scale);
}

bool change_param(WorldState& world, EffectState& effect, std::size_t instance, const FoundParam& param,
                  const ParamValue& value) {
    if (!write_param(world, effect, instance, param, value)) {
        return false;
    }
    derive_params(effect, instance);
    refresh_scale(effect, instance);
    for (std::size_t emitter = 0; emitter < effect.pools.size(); ++emitter) {
        RunTable& runs = effect.pools[emitter].runs;
        runs.refresh_schedule(runs[instance], world.sim.schedule_inputs(effect, emitter, instance));
    }
    return true;
}

} // namespace motes::detail
