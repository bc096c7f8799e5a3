// Putting an instance at any moment of its time, which is also how it is prewarmed.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Makes room for starting so many instances. Returns false if memory runs out.
[[nodiscard]] bool reserve_schedules(EffectState& effect, std::size_t instances);

/// Starts an instance from the beginning, and takes it through any prewarm. Its runs must be empty, and there must be
/// room for their schedules.
void start_runs(WorldState& world, EffectState& effect, std::size_t instance);

/// Starts only some of its runs, and takes them to the instance's time. They spawn no children in the others. A
/// part whose delay ends no further than `ahead` of that time is prewarmed.
void start_some_runs(WorldState& world, EffectState& effect, std::size_t instance, const EmitterSet& emitters,
                     Clock ahead = 0);

/// Comes before a tick. It prewarms the parts whose delays will end in that tick.
void prewarm_starting_parts(WorldState& world, EffectState& effect);

/// Starts a new instance again, and takes it to the time that it had. Particles that the game has queued stay. Returns
/// false, and tells the log, if memory runs out first.
bool restart_instance(WorldState& world, EffectState& effect, std::size_t instance);

/// Removes the instance's particles, with those that the game has queued, and starts it again so many seconds in.
/// Returns false, and tells the log, if memory runs out first, or if it interacts and that is too much work.
bool seek_instance(WorldState& world, EffectState& effect, std::size_t instance, double seconds);

} // namespace motes::detail
