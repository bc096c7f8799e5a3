// Writing the part of a routine that works out a particle's colour.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// Straight red, green, blue and alpha from 0 to 1, then the palette index plus 1, or 0 for none.
using ExprColor = std::array<Expr, 5>;

/// With its `alpha` and its own tint, but not its instance's.
ExprColor own_color(Lowering& out);

/// `tint` is as `tint_cell` gives it.
ExprColor tinted(Lowering& out, const ExprColor& color, Expr tint);

} // namespace motes::detail
