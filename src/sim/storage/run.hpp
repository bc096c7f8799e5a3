// One instance's share of a pool.
#pragma once

#include "sim/world/clock.hpp"

#include <algorithm>
#include <cstdint>

namespace motes::detail {

inline constexpr std::uint32_t no_schedule = UINT32_MAX;

/// What every tick reads of a run. Its particles lie in birth order. A dead one stays where it is until the pool is
/// repacked.
struct Run {
    std::uint32_t first = 0; ///< It means nothing without a capacity.
    std::uint32_t capacity = 0;
    std::uint32_t used = 0;
    std::uint32_t live = 0;               ///< With the incoming.
    std::uint32_t incoming = 0;           ///< Births that have been let in, but have no slots yet.
    std::uint32_t demand = 0;             ///< About how many births the next few ticks will bring, in 16ths.
    std::uint32_t seed = 0;               ///< Stands for the instance's seed and the emitter's name.
    std::uint32_t manual_count = 0;       ///< How many particles the game has emitted.
    std::uint32_t schedule = no_schedule; ///< Its place among the pool's, until it is spent.
    // All that an edit of its timing needs of a schedule that is spent.
    std::uint32_t spent_ids = 0; ///< How many it gave out.
    Clock spent_start = 0;       ///< Of its cycle.

    Clock clock = 0;           ///< At the end of the latest step.
    Clock step = 0;            ///< The length of that step.
    Clock quiet_until = never; ///< Its schedule has nothing due before this. It may be too early, but never too late.
    // As the Inputs of the same names.
    float ticks = 0;
    float whole_ticks = 0;
    float fraction = 0;
    float start_fraction = 0;

    std::size_t end() const { return std::size_t{first} + used; }

    /// Whether their latest steps give the same Inputs.
    bool keeps_time_with(const Run& other) const {
        return step == other.step && fraction == other.fraction && start_fraction == other.start_fraction;
    }

    /// Counts births that have been let in. A first burst may well be the only one, but a stream will go on.
    void expect_more(std::uint32_t births, bool is_stream) {
        const std::uint32_t sixteenths = std::min(births, 1U << 20U) * 16;
        demand = std::min(demand + (is_stream || used > 0 ? sixteenths : 0), 1U << 30U);
        demand = is_stream ? std::max(demand, 4 * sixteenths) : demand;
    }

    /// Begins a step of that length.
    void advance(Clock length) {
        step = length;
        clock += length;
        demand = demand / 8 * 7;
        start_fraction = fraction;
        ticks = whole_ticks = 1;
        if (length != one_tick) {
            const Clock whole = clock / one_tick - (clock - length) / one_tick;
            ticks = in_ticks(length);
            whole_ticks = static_cast<float>(whole);
            fraction = tick_fraction(clock);
        }
    }
};

/// Some runs of a pool: [first, end).
struct RunRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

} // namespace motes::detail
