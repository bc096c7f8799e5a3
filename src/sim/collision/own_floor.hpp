// What a particle's own floor does to it, a vector at a time. This is the narrow phase for one level plane, which a
// step can meet only once.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// Leaves alone the particles for which `is_solved` is not 0.
void meet_own_floor(const ContactBlock& block, Operand is_solved);

} // namespace motes::detail
