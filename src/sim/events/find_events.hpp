// A quick scan past the particles to which nothing happened in a step.
#pragma once

#include "simd/target.hpp"

namespace motes::detail {

/// Lists the slots from `first` up to `end` whose flag is set, and returns how many there are. `found` must have room
/// for all, and max_lanes more.
std::size_t find_events(Target target, const float* flags, std::size_t first, std::size_t end, std::uint32_t* found);

} // namespace motes::detail
