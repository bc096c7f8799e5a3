// Writing the part of the step routine in which zones kill particles.
#pragma once

#include "compile/step_lowering.hpp"

namespace motes::detail {

/// Cuts short the life of a particle that has come to the wrong side of a zone. It must follow collision.
void die_in_zones(StepLowering& step);

} // namespace motes::detail
