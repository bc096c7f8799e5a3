// How far the particles of one run reach. This is several times cheaper than working out their looks.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Holds all that the run can draw from that moment to the latest tick, in pixels. If that is nothing, `min` is above
/// `max`.
Bounds run_bounds(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                  float between_ticks);

/// Touching counts.
inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

} // namespace motes::detail
