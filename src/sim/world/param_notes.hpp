// What an instance's parameters keep through reloads. Its row has only what the present version of the effect reads.
// So a note holds the value of a parameter that this version lacks, and where the origin was when one was set, since
// the next version may take it for a place. With no reload and no shift of the origin, there are no notes.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Call when the game has set a parameter, or a component of one.
void note_origin_of(EffectState& effect, std::size_t instance, const FoundParam& param);

/// Gives the newest instance of `to` what the game has set for it in any earlier version, matched by name and kind, and
/// moves its targets by the shifts of the origin since each was given. Returns false if memory runs out.
[[nodiscard]] bool carry_params(const EffectState& from, EffectState& to, std::size_t instance);

/// Drops the notes of the instances that have finished.
void forget_param_notes(const Simulation& sim, EffectState& effect);

} // namespace motes::detail
