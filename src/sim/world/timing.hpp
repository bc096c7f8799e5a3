// What can be told of an instance's future without playing it.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Carries out World::timing. The period must have been accepted; if it is unset, the instance's own is used.
Timing timing_of(const Simulation& sim, const EffectState& effect, std::size_t instance,
                 std::optional<int> period_ticks);

} // namespace motes::detail
