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

inline std::uint64_t effort_of_a_cycle(const Emitter& emitter) {
    const KeyTable* const curve = emitter.rate.curve();
    return effort_of_a_draw * (2 + 4 * emitter.bursts.size() + (curve != nullptr ? curve->times.size() : 0));
}

} // namespace motes::detail
