// The values that a particle is given at its birth for its formulas to read, and the assignments that change them.
#pragma once

#include "compile/formula.hpp"

namespace motes::detail {

/// An emitter's variable n is kept in variable_column(n), if anything reads it there.
struct Variable {
    /// That of a `let`, of a parent's value such as "parent.size", or of an input as it was at the birth. It is empty
    /// for a part of a formula that never changes.
    std::string name;
    Formula definition = {};
    bool is_stored = true; ///< If not, it is worked out again from the particle's seed, which is cheaper.
    bool is_assigned = false;
    bool is_from_parent = false;
    Interval range_in_parents = {-limits::formula_result, limits::formula_result};
};

/// One statement of `update`.
struct Assignment {
    Formula target; ///< An input or a variable.
    Formula value = {};
    /// 1 or -1 if the value is added to x or y, or taken from it. Otherwise 0, and the value takes the target's place.
    float sign = 0;
};

/// A formula that reads the variable, which has that place among its emitter's.
Formula variable_leaf(const Variable& variable, std::size_t place);

/// The columns of the stored variables that a formula reads.
ColumnSet variables_in(const Formula& formula, const std::vector<Variable>& variables);

/// True too if it could not be worked out again later.
bool is_worth_storing(const Formula& definition);

/// Makes a variable of each costly part that stays the same all through a life, for as long as there is room.
void store_fixed_parts(Formula& formula, bool per_cycle, std::vector<Variable>& variables);

} // namespace motes::detail
