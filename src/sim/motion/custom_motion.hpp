// The stage that calls the game's own motion function, and guards the engine against what it leaves behind.
#pragma once

#include "sim/storage/block.hpp"

namespace motes::detail {

/// Hands the living among the first `particles` to the emitter's custom motion. `age` is in ticks, at the start of the
/// step.
void run_custom_motion(const Block& block, Instance instance, const Operand& age, const Operand& dt,
                       std::size_t particles);

} // namespace motes::detail
