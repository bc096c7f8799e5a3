// What is shared by the calls that start, change and end instances and groups.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Each tells the log why, if it returns false.
bool accepts_pose(const WorldState& world, const Pose& pose);
bool accepts_scale(const WorldState& world, float scale);
bool accepts_time_scale(const WorldState& world, float time_scale);
bool accepts_period(const WorldState& world, int ticks);
bool accepts_layer(const WorldState& world, int layer);
bool write_param(const WorldState& world, EffectState& effect, std::size_t instance, std::string_view name,
                 const ParamValue& value);

/// Works out an instance's `scale` afresh, once what it follows from has changed.
void refresh_scale(EffectState& effect, std::size_t index);

Clock step_for(float time_scale);

/// These two return false if memory runs out. The second adds a row to each of the effect's arrays, with default
/// parameters and empty runs.
bool make_pools(EffectState& effect);
bool add_instance(EffectState& effect, const InstanceState& instance);

void stop_runs(EffectState& effect, std::size_t index);
void stop_instance(EffectState& effect, std::size_t index);
/// It may have finished already, and be staying only to be drawn.
void kill_instance(WorldState& world, EffectState& effect, std::size_t index);

} // namespace motes::detail
