// Writing the parts of a step that meet the game's colliders and a particle's own floor.
#pragma once

#include "compile/step_lowering.hpp"

namespace motes::detail {

/// Comes after the particles have travelled.
void collide(StepLowering& step);

/// Drops the weather that has re-entered its tile under cover. `shifted` is not 0 for those that have just re-entered.
void take_shelter(StepLowering& step, Expr shifted);

} // namespace motes::detail
