// Random formulas, each with its value by the plainest reading of the manual: in doubles, with the C library's
// functions.
#pragma once

#include "support/random.hpp"

#include <functional>
#include <map>
#include <string>

namespace motes::test {

/// A value, and how far from it one may be whose every step is rounded to a float.
struct Reckoning {
    double value = 0;
    double error = 0; ///< It is infinite at a jump, such as where the two sides of a comparison are all but equal.
};

using FormulaInputs = std::map<std::string, double>;

struct PlainFormula {
    std::string text; ///< With no more brackets than precedence needs.
    int level = 0;    ///< Of its outermost operator.
    std::function<Reckoning(const FormulaInputs&)> evaluate;
};

/// It has no `noise` or `random`.
PlainFormula random_formula(Random& random, const std::vector<std::string>& names, int depth);

} // namespace motes::test
