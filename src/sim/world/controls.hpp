// Changing an instance's parameters, and the scale that may follow from them.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Stores a parameter of an instance that has not started. Returns false, and tells the log why, if it is refused.
bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, std::string_view name,
                 const ParamValue& value);

/// The same for an instance that is playing, whose scale and schedules then follow.
bool change_param(WorldState& world, EffectState& effect, std::size_t instance, std::string_view name,
                  const ParamValue& value);

/// Works out an instance's `scale` afresh, once what it follows from has changed.
void refresh_scale(EffectState& effect, std::size_t index);

} // namespace motes::detail
