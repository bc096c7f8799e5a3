// Writing the parts of a step that act about a point: radial acceleration, orbits, `forces`, turbulence and homing.
#pragma once

#include "compile/step_lowering.hpp"

namespace motes::detail {

/// Adds to the step's acceleration and flow.
void add_forces(StepLowering& step);

/// How much of the way from its free path to its target a particle has been drawn.
Expr homing_share(StepLowering& step, float remaining);

// These come after the particles have travelled.
void home(StepLowering& step);
void absorb(StepLowering& step);
/// Cuts short the life of a particle that has come to the wrong side of a zone.
void die_in_zones(StepLowering& step);

} // namespace motes::detail
