// Changing an instance's parameters, and the scale that may follow from them.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Stores a parameter of an instance that has not started. Returns false, and tells the log why, if it is refused.
bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, const FoundParam& param,
                 const ParamValue& value);

/// The same for an instance that is playing, whose scale and schedules then follow.
bool change_param(WorldState& world, EffectState& effect, std::size_t instance, const FoundParam& param,
                  const ParamValue& value);

/// As World::param.
ParamValue read_param(const EffectState& effect, std::size_t instance, const FoundParam& param);

/// Works out the slots of an instance's row that follow from its parameters and its seed.
void derive_params(EffectState& effect, std::size_t index);

/// Works out an instance's `scale` afresh, once what it follows from has changed.
void refresh_scale(EffectState& effect, std::size_t index);

} // namespace motes::detail
