// Keeping in an Emitter the settings that are read outside its routines.
#pragma once

#include "compile/emitter_formulas.hpp"
#include "compile/program.hpp"

namespace motes::detail {

/// Those that follow from the emitter alone. It must have its `def`, and every emitter its `original`.
void keep_settings(Program& program, Emitter& emitter, EmitterFormulas& of);

/// Those that depend on its parents and children, once all have been through `keep_settings` and have their graphs.
void keep_relations(Program& program, std::span<EmitterFormulas> formulas);

} // namespace motes::detail
