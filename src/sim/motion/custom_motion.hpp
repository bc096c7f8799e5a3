// Calling the game's own motion function, and guarding the engine against what it leaves behind.
#pragma once

#include "motes/motion.hpp"
#include "sim/world/instance.hpp"
#include "vm/call.hpp"

namespace motes::detail {

/// Carries out Op::custom_motion: hands the living of each piece to `motion`. There is an instance for each run.
void run_custom_motion(const Call& call, const Motion& motion, const InstanceState* instances, float tick_rate);

} // namespace motes::detail
