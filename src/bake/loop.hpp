// Making an endless effect into a loop.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// Replaces each `max_particles` that is reached by a `chance` that leaves about as many. Which births a limit turns
/// away depends on all that has gone before, and need never repeat.
Diagnostics lift_limits(Plan& plan, const Timing& timing);

/// The frames that a loop should have at the plan's `fps`.
int choose_loop_length(const Plan& plan);

/// Warns of each setting that the plan's period changes by much.
void report_roundings(Plan& plan, const Timing& timing);

/// Warns unless the frame after the last is the first.
Diagnostics check_join(Plan& plan);

} // namespace motes::detail::baking
