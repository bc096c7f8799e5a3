// A particle that a step has left where it was falls asleep, and is then held there without a look at any collider.
// It wakes when it is pressed in a way that its RestCone and friction do not hold, when a collider changes near it, or
// when its *key* changes. That is a hash of its place and size, its own floor, and any tiles about it that are the
// game's, since those change with no call.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

// Each takes `search_room` floats of scratch, and a column more.

/// Marks the dead and those that sleep on as done, and all others as clear. Returns whether any that is alive is awake.
bool hold_sleepers(const ContactBlock& block, float* marks, float* scratch);

/// Gives their keys to those that the solvers have made drowsy.
void put_to_sleep(const ContactBlock& block, float* scratch);

} // namespace motes::detail
