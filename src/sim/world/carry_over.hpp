// Carrying an emitter's particles and clocks over to an edited version of it.
#pragma once

#include "sim/world/simulation.hpp"

#include <vector>

namespace motes::detail {

/// For each emitter or burst of a new version, the place of the old one that it carries on from, if any.
using Matches = std::vector<std::optional<std::size_t>>;

/// Whether positions are stored alike in both.
bool has_same_space(const Emitter& a, const Emitter& b);

Matches match_emitters(const Program& old_program, const Program& new_program);

/// `to` must have the same instances as `from`, with their parameters. Returns false if memory runs out.
[[nodiscard]] bool carry_over(const Simulation& sim, const EffectState& from, std::size_t old_emitter, EffectState& to,
                              std::size_t new_emitter);

} // namespace motes::detail
