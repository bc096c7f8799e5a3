// Removing dead particles from a run.
#pragma once

#include "sim/storage/layout.hpp"
#include "simd/target.hpp"

namespace motes::detail {

/// Moves the living to the front, in order, and returns how many there are. Slots after those hold junk.
std::size_t compact_run(Target target, const Columns& columns, std::size_t slots, float age_offset);

} // namespace motes::detail
