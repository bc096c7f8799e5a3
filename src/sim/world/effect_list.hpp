// The effects that a world has played: finding them, knowing which are playing, and forgetting them.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Makes an empty EffectState that of a program, with a pool for each emitter. It does not hold the program. Returns
/// false if memory runs out.
bool make_effect(EffectState& effect, const std::shared_ptr<const Program>& program);

/// Finds or adds the effect, and counts it as playing. Null if memory runs out.
EffectState* wake_effect(Simulation& sim, const std::shared_ptr<const Program>& program);

/// Those that have no instances left are no longer playing, and let go of their programs. Call it once a tick: it also
/// looks at one effect in turn, to find those that the game has dropped and free their pools.
void rest_idle_effects(Simulation& sim);

/// The order of Simulation::by_program, for the effects in two places.
bool comes_before_by_program(const Simulation& sim, std::uint32_t a, std::uint32_t b);

/// Must follow a change of an effect's program.
void sort_by_program(Simulation& sim);

} // namespace motes::detail
