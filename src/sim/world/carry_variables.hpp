// What becomes of the values that a particle's formulas read, when its effect is reloaded.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// For one run, whose pool is a copy of the old one with the new emitter's columns. A variable keeps the value that its
/// name had. The others are worked out now, as nearly as can be as they would have been at the birth.
void carry_variables(const Simulation& sim, const Emitter& old_emitter, const Pool& old_pool, EffectState& effect,
                     std::size_t emitter, std::size_t instance);

} // namespace motes::detail
