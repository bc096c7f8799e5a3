// An emission event is some births that a schedule has found due: their ids, and their moments.
#pragma once

#include "base/hash.hpp"
#include "sim/world/clock.hpp"

#include <algorithm>
#include <cassert>

namespace motes::detail {

/// The share of births that happen, in 65,536ths.
using Quality = std::int64_t;
inline constexpr Quality full_quality = 65536;

/// How many of the first `count` births happen. Birth 0 always does, if any do.
inline std::int64_t thinned(std::int64_t count, Quality quality) {
    return (count * quality + full_quality - 1) / full_quality;
}

/// The bits that set apart the ids of particles which are not in the schedule's own count.
inline constexpr std::uint32_t id_manual = 2U << 30U;
inline constexpr std::uint32_t id_by_distance = 3U << 30U;

/// How late the births of an irregular stream are, each as a share of the gap to the next.
struct Lateness {
    float most = 0;
    std::uint32_t first = 0; ///< Stands for the birth at place 0.

    double at(std::int64_t place) const {
        return most == 0 ? 0 : most * uniform(seed_of(first + static_cast<std::uint32_t>(place), 0), 0);
    }
};

/// One burst, or some of a stream.
struct EmissionEvent {
    std::uint32_t first_id = 0;
    std::uint32_t id_bits = 0;
    std::int64_t count = 0;
    float even_total = 0; ///< As Input::even_total.
    float total = 0;      ///< For a burst, its count before any was left out. 0 for the game's own particles.
    Clock start = 0;
    /// Birth n comes when the rate's integral from `start` reaches `lead + place(n)`. Both rates are 0 for a burst.
    double lead = 0;
    double rate = 0;  ///< Births in a clock unit, at `start`.
    double slope = 0; ///< Its change in a clock unit.
    Clock cycle_start = 0;
    Clock cycle_end = never;
    Quality quality = full_quality;
    std::int64_t phase = 0; ///< `quality` times the place of birth 0, before that is rounded down.
    std::uint32_t cycle_seed = 0;
    Lateness lateness = {};

    /// Birth n's place among all that were scheduled, whose ids count up from `first_id`.
    std::int64_t place(std::int64_t n) const {
        return quality == full_quality ? phase / full_quality + n : (phase + n * full_quality) / quality;
    }
    bool is_burst() const { return rate == 0 && slope == 0; }
    /// Its births are evenly spaced in time, and none is left out.
    bool is_regular() const { return rate > 0 && slope == 0 && lateness.most == 0 && quality == full_quality; }
    std::uint32_t id(std::int64_t n) const {
        return id_bits | ((first_id + static_cast<std::uint32_t>(place(n))) & (id_manual - 1));
    }
    /// Clock units from `start` to birth n.
    double offset(std::int64_t n) const {
        const double amount = std::max(0.0, lead + static_cast<double>(place(n)) + lateness.at(place(n)));
        if (slope == 0) {
            return rate > 0 ? amount / rate : 0;
        }
        // The root of rate * t + slope * t^2 / 2 = amount, in the form that does not cancel.
        const double mean_rate = (rate + std::sqrt(std::max(0.0, rate * rate + 2 * slope * amount))) / 2;
        return mean_rate > 0 ? amount / mean_rate : 0;
    }
    /// The fraction of the cycle that has passed at that offset.
    float progress(double offset) const;

    /// Leaves out the first n births.
    void skip(std::int64_t n) {
        assert(n >= 0 && n <= count);
        phase += n * full_quality;
        count -= n;
    }

    /// Leaves out all but an evenly spread share of a whole event.
    void thin(Quality share);
};

} // namespace motes::detail
