// What `matter` and `flock` can go with, and what they imply.
#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

inline bool interacts(const EmitterDef& emitter) {
    return emitter.matter || emitter.flock;
}

void check_interaction(const EffectDef& def, std::size_t emitter, Report& report);

/// Gives an emitter the `collision` that its interaction needs.
void imply_collision(EmitterDef& emitter);

} // namespace motes::detail
