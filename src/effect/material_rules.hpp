// The rules that tie an emitter's materials to the rest of its look.
#pragma once

#include "base/diagnostics.hpp"
#include "motes/effect_def.hpp"

namespace motes::detail {

void check_materials(const EmitterDef& def, const std::optional<BlurDef>& blur, const Rules& rules);

/// For a ramp that many instances share, and that runs over `what` instead of time. `rules` has its key.
void check_shared_ramp(const Ramp& ramp, std::string_view what, const Rules& rules);

} // namespace motes::detail
