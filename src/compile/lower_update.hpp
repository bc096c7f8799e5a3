// Writing the part of the step routine that carries out `update`.
#pragma once

#include "compile/step_lowering.hpp"

namespace motes::detail {

void run_update(StepLowering& step);

} // namespace motes::detail
