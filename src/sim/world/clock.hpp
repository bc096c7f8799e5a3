// An emitter's time, which is an integer.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace motes::detail {

/// A time on an emitter's clock.
using Clock = std::int64_t;

/// With this many units to a tick, common time scales and times typed in decimal are whole numbers of units.
inline constexpr Clock one_tick = 3600000;
inline constexpr int fastest_time_scale = 100;
inline constexpr Clock never = std::numeric_limits<Clock>::max();

/// The part of `clock` that is past a whole tick.
inline float tick_fraction(Clock clock) {
    return static_cast<float>(clock % one_tick) / one_tick;
}

inline float in_ticks(Clock length) {
    return static_cast<float>(static_cast<double>(length) / one_tick);
}

inline Clock to_clock(double units) {
    return static_cast<Clock>(std::floor(units + 0.5));
}

/// The length of a tick on a clock that runs at that time scale.
inline Clock step_for(float time_scale) {
    return to_clock(double{time_scale} * one_tick);
}

} // namespace motes::detail
