// Lowering an emitter to routines, and finding from those which columns it needs.
#pragma once

#include "compile/emitter_formulas.hpp"
#include "compile/program.hpp"

namespace motes::detail {

/// Sets the emitter's routines, columns and static bounds. All else in the program must be filled in.
void lower_emitter(Program& program, std::size_t index, const EmitterFormulas& of);

} // namespace motes::detail
