#include "compile/formula_tree.hpp"

#include "compile/formula_range.hpp"

#include <cassert>

namespace motes::detail {
namespace {

// A list in braces would copy them.
template <class... Operands>
std::vector<Formula> listed(Operands&&... operands) {
    std::vector<Formula> list;
    list.reserve(sizeof...(operands));
    (list.push_back(std::forward<Operands>(operands)), ...);
    return list;
}

Formula constant_formula(double value) {
    return from_term({value});
}

Formula folded(Formula formula) {
    const auto is_constant = [](const Formula& operand) { return operand.is_constant(); };
    return std::all_of(formula.operands.begin(), formula.operands.end(), is_constant)
               ? constant_formula(evaluate_tree(formula, nullptr, {}) + 0.0)
               : formula;
}

Formula call_of(Op op, std::vector<Formula> operands) {
    Formula made = formula_of(Formula::Kind::call, std::move(operands));
    made.which = static_cast<std::uint8_t>(op);
    return folded(std::move(made));
}

bool calls(const Formula& formula, Op op) {
    return formula.kind == Formula::Kind::call && formula.op() == op;
}

// A product becomes one instruction with a sum, unless it could be worked out more seldom by itself.
bool joins(const Formula& product, const Formula& other) {
    return calls(product, Op::product) && !other.is(0) &&
           (product.depends(on_life) || (other.dependencies & ~product.dependencies) == 0);
}

Formula with_product(Op op, Formula product, Formula other) {
    product.operands.push_back(std::move(other));
    return call_of(op, std::move(product.operands));
}

Formula sum_formula(Formula a, Formula b) {
    if (joins(a, b)) {
        std::swap(a, b);
    }
    return joins(b, a) ? with_product(Op::product_and_sum, std::move(b), std::move(a)) : std::move(a) + std::move(b);
}

Formula difference_formula(Formula a, Formula b) {
    return joins(b, a) ? with_product(Op::product_taken, std::move(b), std::move(a))
                       : call_of(Op::subtract, listed(std::move(a), std::move(b)));
}

// A comparison is a choice between 1 and 0, so it can choose between the two values instead.
Formula choice_of(Formula condition, Formula yes, Formula no) {
    if (condition.is_constant()) {
        return condition.is(0) ? no : yes;
    }
    if ((calls(condition, Op::if_less) || calls(condition, Op::if_equal)) && condition.operands[2].is_constant() &&
        condition.operands[3].is_constant() && condition.operands[2].is(0) != condition.operands[3].is(0)) {
        if (condition.operands[2].is(0)) {
            std::swap(yes, no);
        }
        return call_of(condition.op(), listed(std::move(condition.operands[0]), std::move(condition.operands[1]),
                                              std::move(yes), std::move(no)));
    }
    return call_of(Op::if_equal, listed(std::move(condition), constant_formula(0), std::move(no), std::move(yes)));
}

Formula truth_of(Formula condition, bool is_kept = true) {
    return choice_of(std::move(condition), constant_formula(is_kept ? 1 : 0), constant_formula(is_kept ? 0 : 1));
}

Formula comparison_of(Op op, Formula a, Formula b, bool holds) {
    return call_of(
        op, listed(std::move(a), std::move(b), constant_formula(holds ? 1 : 0), constant_formula(holds ? 0 : 1)));
}

// For those that are one instruction, with their operands in the same order.
Op op_for(Operation operation) {
    switch (operation) {
    case Operation::multiply: return Op::product;
    case Operation::divide: return Op::quotient;
    case Operation::remainder: return Op::remainder;
    case Operation::min: return Op::min;
    case Operation::max: return Op::max;
    case Operation::abs: return Op::abs;
    case Operation::sign: return Op::sign;
    case Operation::floor: return Op::floor;
    case Operation::round: return Op::round;
    case Operation::fract: return Op::fract;
    case Operation::sqrt: return Op::sqrt;
    case Operation::pow: return Op::pow;
    case Operation::exp: return Op::exp;
    case Operation::log: return Op::log;
    case Operation::sin: return Op::sin;
    case Operation::cos: return Op::cos;
    case Operation::length: return Op::length;
    case Operation::lerp: return Op::blend;
    case Operation::remap: return Op::remap;
    default: assert(operation == Operation::smoothstep); return Op::smoothstep;
    }
}

} // namespace

Formula from_term(const Term& term) {
    return {.dependencies = static_cast<std::uint8_t>(term.slot ? on_params : 0), .term = term};
}

Formula from_input(FormulaInput input, unsigned dependencies) {
    return {.kind = Formula::Kind::input,
            .dependencies = static_cast<std::uint8_t>(dependencies),
            .which = static_cast<std::uint8_t>(input)};
}

Formula formula_of(Formula::Kind kind, std::vector<Formula> operands) {
    assert(operands.size() <= Formula::most_operands);
    Formula made = {.kind = kind, .operands = std::move(operands)};
    for (const Formula& operand : made.operands) {
        made.dependencies |= operand.dependencies;
    }
    return made;
}

Formula operator+(Formula a, Formula b) {
    if (a.is(0) || b.is(0)) {
        return a.is(0) ? b : a;
    }
    return folded(formula_of(Formula::Kind::add, listed(std::move(a), std::move(b))));
}

Formula operator*(Formula a, Formula b) {
    if (a.is(1) || b.is(1)) {
        return a.is(1) ? b : a;
    }
    return folded(formula_of(Formula::Kind::multiply, listed(std::move(a), std::move(b))));
}

Formula kept_within(Formula formula, double low, double high) {
    if (const Interval range = range_of(formula, nullptr); range.low >= low && range.high <= high) {
        return formula;
    }
    return folded(
        formula_of(Formula::Kind::clamp, listed(std::move(formula), constant_formula(low), constant_formula(high))));
}

Formula apply_operation(Operation operation, std::vector<Formula> operands) {
    const auto take = [&](std::size_t k) { return std::move(operands[k]); };
    switch (operation) {
    case Operation::add: return sum_formula(take(0), take(1));
    case Operation::subtract: return difference_formula(take(0), take(1));
    case Operation::negate: return call_of(Op::subtract, listed(constant_formula(0), take(0)));
    case Operation::less: return comparison_of(Op::if_less, take(0), take(1), true);
    case Operation::greater: return comparison_of(Op::if_less, take(1), take(0), true);
    case Operation::at_least: return comparison_of(Op::if_less, take(0), take(1), false);
    case Operation::step:
    case Operation::at_most: return comparison_of(Op::if_less, take(1), take(0), false);
    case Operation::equal: return comparison_of(Op::if_equal, take(0), take(1), true);
    case Operation::unequal: return comparison_of(Op::if_equal, take(0), take(1), false);
    case Operation::both: return choice_of(take(0), truth_of(take(1)), constant_formula(0));
    case Operation::either: return choice_of(take(0), constant_formula(1), truth_of(take(1)));
    case Operation::opposite: return truth_of(take(0), false);
    case Operation::choose: return choice_of(take(0), take(1), take(2));
    case Operation::clamp: return folded(formula_of(Formula::Kind::clamp, std::move(operands)));
    case Operation::atan2: return call_of(Op::degrees_along, listed(take(1), take(0)));
    case Operation::noise: {
        const Op op = operands.size() == 2 ? Op::noise_1d : operands.size() == 3 ? Op::noise_2d : Op::noise_3d;
        return call_of(op, std::move(operands));
    }
    default: return call_of(op_for(operation), std::move(operands));
    }
}

} // namespace motes::detail
