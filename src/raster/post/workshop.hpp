// The memory that passes work in.
#pragma once

#include "raster/post/drawn_marks.hpp"

namespace motes::detail {

/// None of it means anything from one pass to the next.
struct Workshop {
    DrawnMarks marks;
    Clusters clusters;
    Islands islands;
    Array<Level> spare = Array<Level>();
    Array<std::uint32_t> sums = Array<std::uint32_t>();
    Array<std::uint8_t> bytes = Array<std::uint8_t>();
};

} // namespace motes::detail
