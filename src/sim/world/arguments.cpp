#include "sim/world/arguments.hpp"

#include "base/diagnostics.hpp"

namespace motes::detail {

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

bool accepts_period(const WorldState& world, int ticks) {
    return world.accepts(ticks, 0, std::floor(limits::period_seconds * world.sim.tick_rate), "a period in ticks");
}

bool accepts_options(const WorldState& world, const PlayOptions& options) {
    return accepts_pose(world, {options.position, options.rotation}) && accepts_scale(world, options.scale) &&
           accepts_time_scale(world, options.time_scale) && accepts_layer(world, options.layer) &&
           accepts_period(world, options.period_ticks) && world.accepts(options.velocity, "a velocity");
}

bool accepts_particle(const WorldState& world, const ParticleDef& particle) {
    return accepts_pose(world, {particle.position.value_or(Vec2{}), particle.rotation.value_or(0)}) &&
           world.accepts(particle.velocity.value_or(Vec2{}), "a velocity") &&
           world.accepts(particle.life.value_or(0), 0, limits::number, "a life") &&
           world.accepts(particle.size.value_or(0), 0, limits::number / world.def.axes.pixels_per_unit, "a size");
}

bool accepts_view(const WorldState& world, const View& view) {
    return world.accepts(view.center, "a view's centre") && world.accepts(view.width, 1, 1e5, "a view's width") &&
           world.accepts(view.height, 1, 1e5, "a view's height") &&
           world.accepts(view.zoom, 1.0 / 1024, 1024, "a view's zoom") &&
           world.accepts(view.rotation, -limits::number, limits::number, "a view's rotation") &&
           world.accepts(view.between_ticks.value_or(1), -limits::number, limits::number, "between_ticks");
}

std::optional<std::uint32_t> emitter_called(const WorldState& world, const EffectState& effect, std::string_view name) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    const auto found = std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& e) { return e.name == name; });
    if (found != emitters.end()) {
        return static_cast<std::uint32_t>(found - emitters.begin());
    }
    std::vector<std::string_view> names(emitters.size());
    std::transform(emitters.begin(), emitters.end(), names.begin(),
                   [](const Emitter& e) { return std::string_view(e.name); });
    world.refuse(Problem::unknown_name, "unknown emitter " + in_quotes(name) + suggest(name, names));
    return std::nullopt;
}

std::optional<std::uint32_t> emitter_called(const WorldState& world, const EffectState& effect, EmitterId id) {
    const std::vector<Emitter>& emitters = effect.program->emitters;
    const auto found = std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& e) { return e.id == id; });
    if (found != emitters.end()) {
        return static_cast<std::uint32_t>(found - emitters.begin());
    }
    world.refuse(Problem::unknown_name, id ? "the effect has no emitter with that id" : "the emitter's id is null");
    return std::nullopt;
}

std::optional<FoundParam> param_called(const WorldState& world, const EffectState& effect, std::string_view name) {
    const std::vector<Param>& params = effect.program->def.params;
    const std::optional<FoundParam> found = find_param(params, name);
    if (!found) {
        world.refuse(Problem::unknown_name,
                     "unknown parameter " + in_quotes(name) +
                         (params.empty() ? "; the effect has none" : suggest(name, param_names(params))));
    }
    return found;
}

std::optional<FoundParam> param_called(const WorldState& world, const EffectState& effect, ParamId id) {
    for (const auto& [own_id, param] : effect.program->params_by_id) {
        if (own_id == id) {
            return param;
        }
    }
    world.refuse(Problem::unknown_name, id ? "the effect has no parameter with that id" : "the parameter's id is null");
    return std::nullopt;
}

} // namespace motes::detail
