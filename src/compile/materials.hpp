// What an emitter's materials need to have ready when its effect is loaded.
#pragma once

#include "compile/program.hpp"

namespace motes::detail {

/// If the effect is not valid, it leaves the materials out.
Showing showing_of(const EmitterDef& def, const EffectDef& effect, bool is_valid);

/// For one of a valid effect's own emitters, whose sprite has been bound.
void bind_passes(Emitter& emitter, const EffectDef& effect);

/// Gives a valid program's [blur] to each emitter on its layers that has not brought one from its own effect.
void bind_blur(Program& program);

} // namespace motes::detail
