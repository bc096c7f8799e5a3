// How turbulence keeps to a period. The stage itself is declared in turbulence-inl.hpp.
#pragma once

#include <algorithm>
#include <cmath>

namespace motes::detail {

/// How many times turbulence takes new gradients in a period. It blends each set into the next, and one set blended
/// into itself would throb, so it has at least two or else stands still.
inline double noise_changes(double frequency, double period) {
    return frequency * period < 1 ? 0 : std::max(2.0, std::floor(frequency * period + 0.5));
}

} // namespace motes::detail
