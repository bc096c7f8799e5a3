// The rules that tie together the settings of an effect's look: its emitters', its sprites' and its blur's.
#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

void check_looks(const EffectDef& def, Report& report);

/// Whether its particles have a `size`, but no height or angle.
inline bool has_only_a_size(const EmitterDef& def) {
    return def.draw == Draw::circle || def.draw == Draw::streak || def.draw == Draw::ribbon;
}

/// Whether the emitter's `sprite` is drawn.
inline bool shows_sprite(const EmitterDef& def) {
    return (def.draw == Draw::sprite || def.draw == Draw::ribbon) && !def.sprite.names.empty();
}

} // namespace motes::detail
