// Checking what the game passes to a World. If a function here refuses something, it tells the world's log why.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

bool accepts_pose(const WorldState& world, const Pose& pose);
bool accepts_scale(const WorldState& world, float scale);
bool accepts_time_scale(const WorldState& world, float time_scale);
bool accepts_layer(const WorldState& world, int layer);
bool accepts_period(const WorldState& world, int ticks);
bool accepts_options(const WorldState& world, const PlayOptions& options);
bool accepts_particle(const WorldState& world, const ParticleDef& particle);
bool accepts_view(const WorldState& world, const View& view);

/// An emitter's place in its effect, or a parameter; or nothing if the name or id is unknown.
std::optional<std::uint32_t> emitter_called(const WorldState& world, const EffectState& effect, std::string_view name);
std::optional<std::uint32_t> emitter_called(const WorldState& world, const EffectState& effect, EmitterId id);
std::optional<FoundParam> param_called(const WorldState& world, const EffectState& effect, std::string_view name);
std::optional<FoundParam> param_called(const WorldState& world, const EffectState& effect, ParamId id);

} // namespace motes::detail
