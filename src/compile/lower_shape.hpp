// Writing the part of the birth routine that finds where in its shape each newborn falls.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// Spreads newborns across a width: evenly if they are part of an even burst, and otherwise at random.
struct Scatterer {
    Lowering& out;
    Expr seed;
    Expr even_total; ///< 0 for those that fall at random.

    Expr operator()(Spacing spacing, Expr middle, Expr width, std::uint32_t salt) const;
};

/// From the shape's centre, along the instance's axes.
struct ShapePoint {
    ExprXY position;
    ExprXY outward; ///< Any length; 0 for any way.
};

/// Sets Column::own_tint too, for a mask that has colours. The shape must not be a point.
ShapePoint point_in_shape(Lowering& out, Expr even_total);

} // namespace motes::detail
