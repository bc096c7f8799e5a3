// Writing the routine that moves particles through one step: it finds the forces, and then applies them.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// The routine sets all that any reader could want. Its results are Input::whole_ticks and Input::fraction.
Dataflow lower_step(const EmitterSource& source);

} // namespace motes::detail
