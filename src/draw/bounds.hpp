// The box around the particles of one run. This is several times cheaper than working out their looks.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Snapping moves a mark by less than a pixel, and a pixel or a rounded size adds less than half of one more.
inline constexpr double snap_margin = 1.5;

/// Holds all that the run can draw from that moment to the latest tick, in pixels. If that is nothing, `min` is above
/// `max`.
Bounds run_bounds(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                  float between_ticks);

/// Holds all that the instance draws until the next tick, in pixels. Nothing if it has no particles.
std::optional<Bounds> instance_bounds(const WorldState& world, const EffectState& effect, std::size_t instance);

/// Touching counts.
inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

} // namespace motes::detail
