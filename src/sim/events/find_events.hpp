// A quick scan past the particles to which nothing happened in a step.
#pragma once

#include "sim/storage/layout.hpp"
#include "simd/target.hpp"

namespace motes::detail {

/// The start of the first group of max_lanes slots, from `slot` on, in which a particle died or hit something in the
/// latest step; or `end` if there is none. The emitter must record events.
std::size_t find_events(Target target, const Columns& columns, std::size_t slot, std::size_t end, float fraction);

} // namespace motes::detail
