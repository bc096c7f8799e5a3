// What is done to an emitter's quads once they are packed.
#pragma once

#include "compile/program.hpp"
#include "draw/marks.hpp"

namespace motes::detail {

/// Follows each of `count` marks with one for its dissolving edge, so that the next particle covers both.
void add_edges(const Emitter& emitter, ColumnStore& marks, std::size_t first, std::size_t count);

/// Has each show the level of its sprite that suits its size on the target. It may touch max_lanes more marks.
/// Returns whether they need the book's `reduced` sprite.
bool choose_levels(Target target, const Flipbook& book, const Levels& levels, float zoom, ColumnStore& marks,
                   std::size_t first, std::size_t count);

/// For a zoom below 1: widens those that could fall between the centres of the target's pixels.
void keep_visible(float zoom, ColumnStore& marks, std::size_t first, std::size_t count);

} // namespace motes::detail
