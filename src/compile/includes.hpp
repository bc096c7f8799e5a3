// Effects made of effects. The emitters of an included effect join the program's own, and keep their own parameters,
// palette and place by way of a Scope.
#pragma once

#include "compile/program.hpp"
#include "compile/value_compiler.hpp"

namespace motes::detail {

/// Effects by name, which were read for one that includes them.
using IncludedEffects = std::map<std::string, Effect>;

/// Adds to `def.emitters`, `emitters` and `parts` of a program that so far has only its own. The new emitters have what
/// their names stand for, and `def` members that are still to be set.
void add_includes(Program& program, const Resources& resources, const IncludedEffects& read, Report& report);

/// One for each of the program's parts, and last that of its own emitters.
std::vector<Scope> scopes_of(Program& program);

/// A tile's size is fixed when it is compiled, so the scale of its part must be too.
void check_included_tiles(const Program& program, Report& report);

/// A copy of only what the emitter's names stand for, and where it came from.
Emitter bound_like(const Emitter& emitter);

} // namespace motes::detail
