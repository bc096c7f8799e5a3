// From the text of a formula to its terms. This is the only code that knows the syntax.
#pragma once

#include "motes/effect_def.hpp"
#include "motes/result.hpp"

#include <span>

namespace motes::detail {

// clang-format off
enum class Operation : std::uint8_t {
    add, subtract, multiply, divide, remainder, negate,
    less, at_most, greater, at_least, equal, unequal, both, either, opposite, choose,
    min, max, clamp, abs, sign, floor, round, fract, sqrt, pow, exp, log, sin, cos, atan2, length,
    lerp, remap, step, smoothstep, noise, random,
};
// clang-format on

struct FormulaFunction {
    std::string_view name;
    Operation operation;
    std::uint8_t fewest, most; ///< Of its arguments.
    std::string_view usage;
    std::string_view help;
};

std::span<const FormulaFunction> formula_functions();
/// Null if there is none.
const FormulaFunction* find_function(std::string_view name);

struct FormulaTerm {
    enum class Kind : std::uint8_t { number, param, name, operation };

    Kind kind = Kind::number;
    std::size_t at = 0; ///< Bytes into the text.
    double number = 0;
    std::string name = {}; ///< A parameter's has no $. It need not be known.
    Operation operation = Operation::add;
    std::size_t operands = 0;
};

/// Each operation follows its operands.
using Postfix = std::vector<FormulaTerm>;

struct Statement {
    FormulaTerm target;
    std::optional<Operation> operation; ///< For such as +=.
    Postfix value;
};

/// The diagnostic has no key, and its line and column are counted within the text.
Diagnostic formula_error(std::string_view text, std::size_t at, Problem problem, std::string_view message);

/// After a $, the longest name in `params` is taken. The one error is as `formula_error` makes it.
Result<Postfix> parse_formula(std::string_view text, std::span<const Param> params);
Result<std::vector<Statement>> parse_statements(std::string_view text, std::span<const Param> params);

/// Whether a formula could mention it as one name, without a dot. Words such as `and` are not names.
bool is_formula_name(std::string_view text);

} // namespace motes::detail
