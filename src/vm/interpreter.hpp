// The loop that carries out a routine's instructions.
#pragma once

#include "vm/call.hpp"

namespace motes::detail {

/// The machine must have been aimed at a block, and given its inputs.
void interpret(MachineState& machine);

/// A life in seconds as its column stores it.
float stored_life(float seconds, float tick_rate);

} // namespace motes::detail
