// The limit on the work that a seek or a prewarm may do.
#pragma once

#include "compile/program.hpp"

#include <algorithm>
#include <cstdint>

namespace motes::detail {

/// The work that a seek may still do, in about what it takes to put one particle through a few instructions.
struct Effort {
    std::uint64_t left = limits::seek_effort;
    bool ran_out = false; ///< So something was done roughly.

    /// Returns false from the first time that there is not enough.
    bool spend(std::uint64_t amount) {
        ran_out = ran_out || amount > left;
        left -= std::min(amount, left);
        return !ran_out;
    }
};

inline constexpr std::uint64_t effort_of_a_draw = 16;

inline std::uint64_t effort_of_reading(const Formula& formula) {
    std::uint64_t effort = effort_of_a_draw;
    for (const Formula& operand : formula.operands) {
        effort += effort_of_reading(operand);
    }
    return effort;
}

inline std::uint64_t effort_of_its_formulas(const Emitter& emitter) {
    std::uint64_t effort =
        effort_of_reading(emitter.rate) + effort_of_reading(emitter.duration) + effort_of_reading(emitter.pause);
    for (const Burst& burst : emitter.bursts) {
        for (const Formula* const formula : {&burst.time, &burst.count, &burst.every, &burst.times}) {
            effort += effort_of_reading(*formula);
        }
    }
    return effort;
}

inline std::uint64_t effort_of_a_cycle(const Emitter& emitter) {
    const KeyTable* const curve = emitter.rate.curve();
    return effort_of_a_draw * (2 + 4 * emitter.bursts.size() + (curve != nullptr ? curve->times.size() : 0)) +
           (emitter.has_formulas ? effort_of_its_formulas(emitter) : 0);
}

} // namespace motes::detail
