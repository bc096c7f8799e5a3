// Validation of an emitter's settings taken together. Those of its look are in look_rules.hpp.
#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

/// Reports what is wrong with one emitter's settings taken together, and those that the others make pointless.
void check_combinations(const EffectDef& def, std::size_t index, Report& report);

} // namespace motes::detail
