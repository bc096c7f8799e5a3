// Repeating the marks of an emitter that wraps, so that they fill any view.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

struct Tiling {
    Vec2 size = {}; ///< 0 on an axis that does not repeat.
    Vec2 sees = {};
    bool has_tails = false;
    bool has_frames = false;
    bool is_quad = false;
    bool has_values = false;
};

/// The target pixels that copies may still cover. One large particle on a tiny tile would otherwise paint the whole
/// view once for each of its pixels.
struct Coverage {
    Coverage(int width, int height, float view_zoom);

    float view; ///< Its pixels.
    float zoom;
    double left;
};

/// Appends every copy in view of `count` marks from `first` on, up to the limits of `coverage` and `copies`. All copies
/// of a mark come before those of the next, which keeps birth order.
void repeat_marks(Target target, ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling,
                  Coverage& coverage, ExtraMarks& copies);

} // namespace motes::detail
