// Acting on all the instances of a group.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

void change_group(const Simulation& sim, EffectState& effect, std::size_t index, Group group);

/// Replaces the clock of `clock.group`.
void set_group_clock(WorldState& world, const GroupClock& clock);

void stop_group(Simulation& sim, Group group);
void kill_group(WorldState& world, Group group);

} // namespace motes::detail
