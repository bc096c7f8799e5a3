// Repeating the marks of an emitter that wraps, so that they fill any view.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

struct Tiling {
    Vec2 size = {}; ///< 0 on an axis that does not repeat.
    Vec2 sees = {};
    bool has_tails = false;
    bool has_frames = false;
};

/// Appends every copy in view of `count` marks from `first` on. All copies of a mark come before those of the next,
/// which keeps birth order.
void repeat_marks(ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling, ExtraMarks& copies);

} // namespace motes::detail
