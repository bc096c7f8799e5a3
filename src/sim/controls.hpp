// What `play` shares with the calls that change a playing instance.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Each tells the log why, if it returns false.
bool accepts_pose(const WorldState& world, const Pose& pose);
bool accepts_scale(const WorldState& world, float scale);
bool accepts_time_scale(const WorldState& world, float time_scale);
bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, std::string_view name,
                 const ParamValue& value);

Clock step_for(float time_scale);

} // namespace motes::detail
