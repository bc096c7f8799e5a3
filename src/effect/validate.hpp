#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

/// Reports all that is wrong with `def` itself, by key path. Names of images and motions are checked by `compile`.
/// Returns how many terms its formulas have.
std::size_t validate(const EffectDef& def, Report& report);

} // namespace motes::detail
