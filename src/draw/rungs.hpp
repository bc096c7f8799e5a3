// The kernels that turn the points of ribbons into rungs.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

/// Columns, with the points of one ribbon after those of another. Each has room for a vector more.
struct RibbonPoints {
    RibbonPoints(std::size_t count, bool has_blade, bool has_values, Carver& workspace);

    float *x, *y;
    float* width;
    float* color; ///< The bits of a Color.
    float* entry;
    float *blade_x = nullptr, *blade_y = nullptr; ///< For a blade: the whole rung, which starts at the point.
    std::array<float*, mark_values> values = {};  ///< For the game's material.

    // `measure_steps` fills these as if all the points made one ribbon.
    float *leaving_x, *leaving_y; ///< Of length 1.
    float *arriving_x, *arriving_y;
    std::uint32_t* along;       ///< The sum of the steps before, as an integer, so that no order of adding matters.
    std::uint32_t* short_steps; ///< The points, in order, whose step to the next is too short to have a direction.
};

/// One ribbon among some RibbonPoints.
struct RibbonSpan {
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t run;
};

struct StepSummary {
    std::size_t short_steps;
    bool all_near; ///< None is too far from the camera for a mark.
};

/// Also takes `camera` from the points, and limits their widths.
StepSummary measure_steps(Target target, const RibbonPoints& points, std::size_t count, Vec2 camera);

/// Writes the rungs of each ribbon in turn, from mark `first` on, and up to max_lanes of junk after them. Returns how
/// many.
std::size_t write_rungs(Target target, const RibbonPoints& points, std::span<const RibbonSpan> ribbons,
                        ColumnStore& marks, std::size_t first);

} // namespace motes::detail
