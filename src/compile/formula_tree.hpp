// Putting formulas together. What is constant is worked out at once.
#pragma once

#include "compile/formula.hpp"
#include "effect/formula_parser.hpp"

namespace motes::detail {

Formula from_term(const Term& term);
Formula from_input(FormulaInput input, unsigned dependencies);

/// It depends on all that its operands do.
Formula formula_of(Formula::Kind kind, std::vector<Formula> operands);

/// These two leave out a 0 and a 1.
Formula operator+(Formula a, Formula b);
Formula operator*(Formula a, Formula b);

/// With no clamp, if it cannot leave that range anyway.
Formula kept_within(Formula formula, double low, double high);

/// What an operator or function means. `random` is not one of them, and `noise` takes its seed first.
Formula apply_operation(Operation operation, std::vector<Formula> operands);

} // namespace motes::detail
