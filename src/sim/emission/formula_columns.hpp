// What the formulas of a birth routine read that differs from one newborn to the next.
#pragma once

#include "sim/emission/spawn_request.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// Fills in those of these columns that the staged block has: the index, count and time, the parent's values, and what
/// the game has given, with `vacant` for nothing. The block has a piece for each request.
void fill_formula_columns(const WorldState& world, const EffectState& effect, std::size_t emitter,
                          std::span<const SpawnRequest> requests, const Block& staged);

} // namespace motes::detail
