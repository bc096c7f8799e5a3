// From an EffectDef to a Program: it is validated, its names are bound, its values are compiled and each emitter is
// lowered to routines. The public `compile` is declared in motes/effect.hpp.
#pragma once

#include "compile/includes.hpp"
#include "effect/sprites/sprite_library.hpp"

namespace motes::detail {

/// As `compile`, with some images and effects besides those of the resources.
Result<Effect> compile_with(const EffectDef& def, const Resources& resources, const SharedImages& images,
                            const IncludedEffects& effects);

/// The effect with other numbers. `def` stands for Program::def. It is not validated, and must name the same emitters,
/// sprites, masks and motions.
Effect recompile(const Effect& effect, const EffectDef& def);

} // namespace motes::detail
