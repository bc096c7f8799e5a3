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
/// The point that a force or homing leads to, or the centre of a zone.
ExprXY target_of(StepLowering& step, const std::optional<VectorValue>& position, const VectorValue& offset);

} // namespace motes::detail
