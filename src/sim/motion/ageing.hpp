// The end of a step, which ages the particles and counts the living.
#pragma once

#include "vm/call.hpp"

namespace motes::detail {

/// Adds the whole ticks to the ages, and writes how many of each piece are then alive.
void age_and_count(Target target, const Block& block, Operand whole_ticks, Operand fraction, std::uint16_t* living);

} // namespace motes::detail
