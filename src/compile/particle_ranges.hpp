// What an emitter's settings say of the inputs and variables of its particles. It takes no account of those that the
// game emits by hand.
#pragma once

#include "compile/formula_range.hpp"
#include "compile/program.hpp"

namespace motes::detail {

/// Without `params`, a parameter can be anything.
Known<Interval> particle_ranges(const Emitter& emitter, const double* params);

/// No particle lives for more seconds.
inline double longest_life_of(const Emitter& emitter, const double* params) {
    return emitter.has_formulas ? particle_ranges(emitter, params)[FormulaInput::life].high
                                : greatest(emitter.life, params);
}

/// Narrows each emitter's `siblings`, and the `range_in_parents` of its variables.
void find_ranges_in_parents(std::vector<Emitter>& emitters);

} // namespace motes::detail
