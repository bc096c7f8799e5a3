// Bounding a formula by interval arithmetic. A range may be far too wide, but is never too narrow.
#pragma once

#include "compile/formula.hpp"

namespace motes::detail {

/// What holds for every particle of every emitter.
Known<Interval> widest_ranges();

/// All that it can come to. Without `params`, a parameter can be anything. Without `known`, so can a particle.
Interval range_of(const Formula& formula, const double* params, const Known<Interval>* known = nullptr);

/// The value is never further from 0 than this.
double greatest(const Formula& formula, const double* params, const Known<Interval>* known = nullptr);

} // namespace motes::detail
