// Finds, a vector at a time, the particles whose step comes near one of the game's colliders.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// Returns a column of the block's scratch, which is not 0 for each particle that needs the narrow phase. It errs on
/// the safe side.
float* find_candidates(const ContactBlock& block);

} // namespace motes::detail
