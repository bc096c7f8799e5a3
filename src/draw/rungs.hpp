// The kernels that turn the points of ribbons into rungs.
#pragma once

#include "draw/marks.hpp"

namespace motes::detail {

/// Steps shorter than this give no direction.
inline constexpr float least_step = 0.02F;

/// Columns, with the points of one ribbon after those of another. Each has room for a vector more.
struct RibbonPoints {
    /// What `measure_steps` finds of a point.
    enum Flag : std::uint32_t {
        beside_view = 0xF, ///< A bit for each side of the view that it lies wholly beyond.
        near_camera = 0x10,
        has_direction = 0x20, ///< The step to the next point does.
    };

    RibbonPoints(std::size_t count, Carver& workspace);

    float *x, *y; ///< From the camera.
    float* width;
    std::uint32_t* color;
    float* entry;

    // `measure_steps` fills these as if all the points made one ribbon.
    float *leaving_x, *leaving_y; ///< Of length 1.
    float *arriving_x, *arriving_y;
    float* along; ///< The length of the step to the next point, which is then replaced by the sum of those before.
    std::uint32_t* flags;
};

/// One ribbon among some RibbonPoints.
struct RibbonSpan {
    std::uint32_t first;
    std::uint32_t count;
    float length;
};

void measure_steps(Target target, const RibbonPoints& points, std::size_t count, Vec2 sees);

/// Writes the rungs of each ribbon in turn, from mark `first` on, and up to max_lanes of junk after them. Returns how
/// many.
std::size_t write_rungs(Target target, const RibbonPoints& points, std::span<const RibbonSpan> ribbons,
                        ColumnStore& marks, std::size_t first);

} // namespace motes::detail
