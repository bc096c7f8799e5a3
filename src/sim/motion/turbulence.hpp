// How turbulence changes with time, and keeps to a period. Its flow is worked out in vm/turbulence-inl.hpp.
#pragma once

#include "base/exact.hpp"
#include "sim/world/clock.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail {

/// How many times turbulence takes new gradients in a period. It blends each set into the next, and one set blended
/// into itself would throb, so it has at least two or else stands still.
inline double noise_changes(double frequency, double period) {
    return frequency * period < 1 ? 0 : std::max(2.0, std::floor(frequency * period + 0.5));
}

/// Which two sets of gradients are being blended, and how far that has got.
struct NoiseMoment {
    std::uint32_t old_set;
    std::uint32_t new_set;
    float share;
};

/// Takes twice the time on the run's clock, so that the middle of a step is a whole number.
inline NoiseMoment noise_moment(double frequency, Clock twice_time, int period_ticks, double tick_rate) {
    const double period = period_ticks / tick_rate;
    const double changes = period_ticks > 0 ? noise_changes(frequency, period) : 0;
    const Clock within = period_ticks > 0 ? twice_time % (2 * one_tick * period_ticks) : twice_time;
    const double seconds = static_cast<double>(within) / (2 * tick_rate * one_tick);
    const double time = period_ticks > 0 ? seconds / period * changes : seconds * frequency;
    const auto whole = static_cast<std::int64_t>(time);
    const auto number = [&](std::int64_t set) {
        return static_cast<std::uint32_t>(static_cast<double>(set) == changes ? 0 : set);
    };
    return {number(whole), number(whole + 1), to_float(time - static_cast<double>(whole))};
}

} // namespace motes::detail
