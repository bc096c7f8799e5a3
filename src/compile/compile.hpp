// From an EffectDef to a Program: it is validated, its names are bound, its values are compiled and each emitter is
// lowered to routines. The public `compile` is declared in motes/effect.hpp.
#pragma once

#include "effect/sprites/sprite_library.hpp"

namespace motes::detail {

/// As `compile`, with some images besides those of the resources.
Result<Effect> compile_with(const EffectDef& def, const Resources& resources, const SharedImages& images);

/// The effect with other numbers. `def` is not validated, and must name the same emitters, sprites, masks and motions.
Effect recompile(const Effect& effect, const EffectDef& def);

} // namespace motes::detail
