// Repeating the marks of an emitter that wraps, so that they fill any view.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

/// A tiny tile in a huge view would have no end of copies. A list holds at most this many.
inline constexpr std::size_t most_tiled_marks = std::size_t{1} << 22U;

struct Tiling {
    Vec2 size = {}; ///< 0 on an axis that does not repeat.
    Vec2 sees = {};
    bool has_tails = false;
};

/// Appends every copy in view of `count` marks from `first` on to `tiles`, which holds `used` and grows as needed. All
/// copies of a mark come before those of the next, which keeps birth order. Returns the new number in `tiles`.
std::size_t repeat_marks(ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling,
                         ColumnStore& tiles, std::size_t used);

} // namespace motes::detail
