// From an EffectDef to a Program: it is validated, its names are bound, its values are compiled and each emitter is
// lowered to routines. The public `compile` is declared in motes/effect.hpp.
#pragma once

#include "motes/effect.hpp"

namespace motes::detail {

/// The effect with other numbers. `def` is not validated, and must name the same emitters, sprites, masks and motions.
Effect recompile(const Effect& effect, const EffectDef& def);

} // namespace motes::detail
