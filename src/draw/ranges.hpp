// Choosing the runs that a draw needs, and cutting them into ranges.
#pragma once

#include "draw/draw_state.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Replaces the list's ranges with those that are selected and may be seen, in draw order, but leaves their `room` at
/// 0. `seen` is in the world. If `ordered` is not null, only those are selected. Returns false if memory runs out.
[[nodiscard]] bool cut_ranges(const WorldState& world, const Selection& selection, const OrderedInstances* ordered,
                              const Bounds& seen, float between_ticks, DrawState& list);

} // namespace motes::detail
