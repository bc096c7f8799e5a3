// Keeping thin ribbons steady.
#pragma once

#include "draw/marks.hpp"
#include "effect/sprites/levels.hpp"

namespace motes::detail {

/// Has each whole ribbon among `count` rungs show the level of its sprite that suits its widest rung. Returns whether
/// any is a reduced one.
bool choose_ribbon_levels(const Levels& levels, float zoom, ColumnStore& marks, std::size_t first, std::size_t count);

} // namespace motes::detail
