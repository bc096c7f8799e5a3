#include "effect/formula_parser.hpp"

#include "base/diagnostics.hpp"
#include "base/exact.hpp"
#include "effect/formula_lexer.hpp"

#include <algorithm>
#include <array>

namespace motes::detail {
namespace {

// clang-format off
constexpr std::array<FormulaFunction, 22> all_functions = {{
    {"min", Operation::min, 2, 255, "min(a, b, ...)", "The least of them."},
    {"max", Operation::max, 2, 255, "max(a, b, ...)", "The greatest of them."},
    {"clamp", Operation::clamp, 3, 3, "clamp(x, low, high)", "x, but no less than low and no more than high."},
    {"abs", Operation::abs, 1, 1, "abs(x)", "x without its sign."},
    {"sign", Operation::sign, 1, 1, "sign(x)", "-1, 0 or 1."},
    {"floor", Operation::floor, 1, 1, "floor(x)", "x, rounded down."},
    {"round", Operation::round, 1, 1, "round(x)", "The nearest whole number. Halves go up."},
    {"fract", Operation::fract, 1, 1, "fract(x)", "x - floor(x)."},
    {"sqrt", Operation::sqrt, 1, 1, "sqrt(x)", "The square root."},
    {"pow", Operation::pow, 2, 2, "pow(x, power)", "x to that power."},
    {"exp", Operation::exp, 1, 1, "exp(x)", "e to the power x."},
    {"log", Operation::log, 1, 1, "log(x)", "The natural logarithm."},
    {"sin", Operation::sin, 1, 1, "sin(degrees)", "The sine."},
    {"cos", Operation::cos, 1, 1, "cos(degrees)", "The cosine."},
    {"atan2", Operation::atan2, 2, 2, "atan2(y, x)", "The direction of a vector, from -180 to 180 degrees."},
    {"length", Operation::length, 2, 2, "length(x, y)", "The length of a vector."},
    {"lerp", Operation::lerp, 3, 3, "lerp(from, to, share)", "That share of the way from one to the other."},
    {"remap", Operation::remap, 5, 5, "remap(x, a, b, from, to)", "Goes from `from` to `to` as x goes from a to b, and on beyond them."},
    {"step", Operation::step, 2, 2, "step(edge, x)", "0 if x is below the edge, and otherwise 1."},
    {"smoothstep", Operation::smoothstep, 3, 3, "smoothstep(a, b, x)", "Eases from 0 to 1 as x goes from a to b."},
    {"noise", Operation::noise, 1, 3, "noise(x), noise(x, y) or noise(x, y, z)", "Wanders smoothly between -1 and 1, with a new value at each whole number. Each instance has its own."},
    {"random", Operation::random, 0, 2, "random(low, high) or random()", "A number in that range, or from 0 to 1. It is drawn once for each particle."},
}};

struct BinaryOperator {
    std::string_view symbol;
    Operation operation;
    int level; // Higher levels bind more tightly.
};

constexpr int level_of_not = 2;
constexpr int level_of_comparisons = 3;
constexpr int level_of_signs = 6;
constexpr std::array<BinaryOperator, 13> binary_operators = {{
    {"or", Operation::either, 0},
    {"and", Operation::both, 1},
    {"<", Operation::less, 3}, {"<=", Operation::at_most, 3}, {">", Operation::greater, 3},
    {">=", Operation::at_least, 3}, {"==", Operation::equal, 3}, {"!=", Operation::unequal, 3},
    {"+", Operation::add, 4}, {"-", Operation::subtract, 4},
    {"*", Operation::multiply, 5}, {"/", Operation::divide, 5}, {"%", Operation::remainder, 5},
}};

using Hint = std::pair<std::string_view, std::string_view>;
constexpr std::array<Hint, 17> symbol_hints = {{
    {"\xC2\xB2", "write pow(x, 2)"}, {"\xC2\xB3", "write pow(x, 3)"}, {"\xE2\x88\x9A", "write sqrt(x)"},
    {"^", "write pow(x, power)"}, {"**", "write pow(x, power)"}, {"&&", "write `and`"}, {"&", "write `and`"},
    {"||", "write `or`"}, {"|", "write `or`, or abs(x)"}, {"!", "write `not`"}, {"~=", "write !="},
    {"=", "to compare, write ==; only `update` has assignments"}, {"//", "a comment starts with #"},
    {",", "decimals follow a point, and a range is random(low, high)"}, {"[", "a range is random(low, high)"},
    {")", "no bracket is open"}, {";", "only `update` has several parts"},
}};
constexpr std::array<Hint, 10> function_hints = {{
    {"mix", "write lerp(from, to, share)"}, {"mod", "write a % b"}, {"fmod", "write a % b"},
    {"ceil", "write -floor(-x)"}, {"tan", "write sin(a) / cos(a)"}, {"atan", "write atan2(y, 1)"},
    {"ln", "write log(x)"}, {"hypot", "write length(x, y)"}, {"saturate", "write clamp(x, 0, 1)"},
    {"rand", "write random(low, high)"},
}};
// clang-format on

std::string hint_among(std::span<const Hint> hints, std::string_view word) {
    const auto found = std::find_if(hints.begin(), hints.end(), [&](const Hint& it) { return it.first == word; });
    return found != hints.end() ? "; " + std::string(found->second) : "";
}

std::string unknown_function(std::string_view name) {
    const std::string_view last_part = name.substr(name.rfind('.') + 1); // As in Math.sin.
    std::vector<std::string_view> names;
    names.reserve(all_functions.size());
    for (const FormulaFunction& function : all_functions) {
        names.push_back(function.name);
    }
    const std::string hint = hint_among(function_hints, last_part);
    return "unknown function " + in_quotes(name) + (hint.empty() ? suggest(last_part, names) : hint);
}

// Recursive descent. After the first error every token is the end, so that each call soon returns.
class FormulaParser {
public:
    FormulaParser(std::string_view text, std::span<const Param> params) : text_(text), lexer_(text, params) {
        if (text.size() > limits::formula_bytes) {
            fail(0, "it is longer than " + std::to_string(limits::formula_bytes) + " bytes", Problem::too_large);
        }
    }

    Result<Postfix> formula() {
        open_brackets_ = 1; // So that it can run over several lines.
        advance();
        expression();
        expect_end();
        return error_ ? Result<Postfix>(*error_) : std::move(terms_);
    }

    Result<std::vector<Statement>> statements() {
        std::vector<Statement> all;
        for (advance(); token_.kind != Kind::end; advance()) {
            if (!is_at_break()) {
                all.push_back(statement());
            }
        }
        return error_ ? Result<std::vector<Statement>>(*error_) : std::move(all);
    }

private:
    using Kind = FormulaToken::Kind;

    void fail(std::size_t at, const std::string& message, Problem problem = Problem::syntax) {
        error_ = error_ ? error_ : formula_error(text_, at, problem, message);
        token_ = {};
    }

    void advance() {
        do {
            token_ = error_ ? FormulaToken() : lexer_.next();
        } while (token_.kind == Kind::line_break && open_brackets_ > 0);
    }

    // A line that ends in an operator goes on.
    void advance_past_operator() {
        ++open_brackets_;
        advance();
        --open_brackets_;
    }

    bool is_at(std::string_view symbol) const { return token_.kind == Kind::symbol && token_.text == symbol; }
    bool is_at_break() const { return token_.kind == Kind::line_break || is_at(";"); }
    bool is_at_end() const { return token_.kind == Kind::end || token_.kind == Kind::line_break; }

    void expected(const std::string& what) {
        const std::string typed = (token_.kind == Kind::param ? "$" : "") + std::string(token_.text);
        const std::string hint = token_.kind != Kind::symbol || is_at("(")
                                     ? "; to multiply, write *, and write numbers as digits alone"
                                 : is_at(")") && depth_ > 0 ? ""
                                                            : hint_among(symbol_hints, token_.text);
        fail(token_.at, "expected " + what + (is_at_end() ? " at the end" : ", not " + in_quotes(typed) + hint));
    }

    void expect_end() {
        if (!is_at_end()) {
            expected("an operator");
        }
    }

    void emit(Operation operation, std::size_t at, std::size_t operands) {
        terms_.push_back(
            {.kind = FormulaTerm::Kind::operation, .at = at, .operation = operation, .operands = operands});
    }

    Statement statement() {
        Statement made = {{.kind = FormulaTerm::Kind::name, .at = token_.at, .name = std::string(token_.text)}, {}, {}};
        if (token_.kind != Kind::name) {
            fail(token_.at, token_.kind == Kind::param
                                ? "only the game can change a parameter; copy it with `let`"
                                : "expected an assignment, such as vx -= 10 * dt" +
                                      (is_at("//") ? hint_among(symbol_hints, "//")
                                       : token_.kind == Kind::symbol
                                           ? "; to go on from the line before, end that with the operator"
                                           : ""));
        }
        advance();
        for (const BinaryOperator& it : binary_operators) {
            made.operation =
                it.level > level_of_comparisons && is_at(std::string(it.symbol) + "=") ? it.operation : made.operation;
        }
        if (!made.operation && !is_at("=")) {
            fail(token_.at, "expected =, +=, -=, *= or /= after " + in_quotes(made.target.name) +
                                (made.target.name == "if" ? "; write x = condition ? yes : x" : ""));
        }
        advance_past_operator();
        expression();
        if (token_.kind == Kind::name || is_at(",")) {
            fail(token_.at, "expected an operator, or ; or a new line before the next assignment");
        } else if (!is_at_break()) {
            expect_end();
        }
        made.value = std::exchange(terms_, {});
        return made;
    }

    template <class Parse>
    void nested(const Parse& parse) {
        if (++depth_ > limits::formula_depth) {
            fail(token_.at, "it is nested more than " + std::to_string(limits::formula_depth) + " deep",
                 Problem::too_large);
        } else {
            parse();
        }
        --depth_;
    }

    void expression() {
        operand_at(0);
        if (!is_at("?")) {
            return;
        }
        const std::size_t at = token_.at;
        ++open_brackets_;
        advance();
        nested([&] { expression(); });
        --open_brackets_;
        if (!is_at(":")) {
            expected("the : that goes with the ?");
        }
        advance_past_operator();
        nested([&] { expression(); });
        emit(Operation::choose, at, 3);
    }

    // Takes the operators of that level and above.
    void operand_at(int level) {
        unary(level);
        bool has_compared = false;
        for (;;) {
            const auto found = std::find_if(binary_operators.begin(), binary_operators.end(),
                                            [&](const BinaryOperator& it) { return is_at(it.symbol); });
            if (found == binary_operators.end() || found->level < level) {
                return;
            }
            const std::size_t at = token_.at;
            if (std::exchange(has_compared, found->level == level_of_comparisons) && has_compared) {
                fail(at, "comparisons cannot be chained; write a < b and b < c");
            }
            advance_past_operator();
            if (found->operation == Operation::remainder && is_at_end()) {
                fail(at, "% is the remainder of a division; for 50%, write 0.5");
            }
            operand_at(found->level + 1);
            emit(found->operation, at, 2);
        }
    }

    void unary(int level) {
        const FormulaToken sign = token_;
        if (!is_at("-") && !is_at("+") && !is_at("not")) {
            primary();
            return;
        }
        if (is_at("not") && level > level_of_not) {
            fail(sign.at, "put brackets round `not` and what it applies to");
        }
        advance_past_operator();
        nested([&] { operand_at(sign.text == "not" ? level_of_not : level_of_signs); });
        if (sign.text != "+") {
            emit(sign.text == "not" ? Operation::opposite : Operation::negate, sign.at, 1);
        }
    }

    void primary() {
        const FormulaToken first = token_;
        if (is_at("(")) {
            if (arguments() != 1) {
                fail(first.at, "these brackets must hold one value; a function's name goes before them");
            }
        } else if (first.kind == Kind::number) {
            number();
        } else if (first.kind == Kind::name && first.text == "if") {
            fail(first.at, "there is no `if`; write condition ? yes : no");
        } else if (first.kind == Kind::name || (first.kind == Kind::param && !first.text.empty())) {
            advance();
            if (first.kind == Kind::name && is_at("(")) {
                call(first);
            } else {
                terms_.push_back({.kind = first.kind == Kind::name ? FormulaTerm::Kind::name : FormulaTerm::Kind::param,
                                  .at = first.at,
                                  .name = std::string(first.text)});
            }
        } else if (first.kind == Kind::param) {
            fail(first.at, "expected the name of a parameter straight after the $");
        } else {
            expected("a number, a name or a bracket");
        }
    }

    void number() {
        std::string_view rest = token_.text;
        const std::optional<double> value = take_number(rest);
        if (value && !rest.empty()) {
            fail(token_.at, in_quotes(token_.text) + " is not a number");
        } else if (!value || !is_sane(*value)) {
            fail(token_.at, "a number must be within " + number_text(limits::number) + " of 0", Problem::out_of_range);
        }
        terms_.push_back({.at = token_.at, .number = value.value_or(0)});
        advance();
    }

    // From an opening bracket to its partner. Returns how many values are between them.
    std::size_t arguments() {
        const std::size_t opening = token_.at;
        std::size_t count = 0;
        ++open_brackets_;
        for (advance(); !is_at(")") && !error_; ++count) {
            if (count > 0 && is_at(",")) {
                advance();
            } else if (count > 0 && is_at_end()) {
                fail(opening, "this bracket is never closed; add a )");
            } else if (count > 0) {
                expected("an operator, a comma or a )");
            }
            nested([&] { expression(); });
        }
        --open_brackets_;
        advance();
        return count;
    }

    void call(const FormulaToken& name) {
        const FormulaFunction* const function = find_function(name.text);
        if (function == nullptr) {
            fail(name.at, unknown_function(name.text), Problem::unknown_name);
            return;
        }
        const std::size_t count = arguments();
        if (count < function->fewest || count > function->most ||
            (function->operation == Operation::random && count == 1)) {
            fail(name.at, in_quotes(name.text) + " cannot take " + std::to_string(count) +
                              (count == 1 ? " value; write " : " values; write ") + std::string(function->usage));
        }
        const bool is_pairwise = function->operation == Operation::min || function->operation == Operation::max;
        for (std::size_t n = 0; n < (is_pairwise && !error_ ? count - 1 : 1); ++n) {
            emit(function->operation, name.at, is_pairwise ? 2 : count);
        }
    }

    std::string_view text_;
    FormulaLexer lexer_;
    FormulaToken token_;
    Postfix terms_;
    std::optional<Diagnostic> error_;
    std::size_t depth_ = 0;
    int open_brackets_ = 0;
};

} // namespace

std::span<const FormulaFunction> formula_functions() {
    return all_functions;
}

const FormulaFunction* find_function(std::string_view name) {
    const auto found = std::find_if(all_functions.begin(), all_functions.end(),
                                    [&](const FormulaFunction& it) { return it.name == name; });
    return found != all_functions.end() ? &*found : nullptr;
}

Diagnostic formula_error(std::string_view text, std::size_t at, Problem problem, std::string_view message) {
    const std::string_view before = text.substr(0, at);
    const std::string_view in_line = before.substr(before.rfind('\n') + 1);
    const int line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
    const int column = 1 + characters_in(in_line);
    return {.problem = problem,
            .message = "in the formula, at " + (line > 1 ? "line " + std::to_string(line) + ", " : "") + "column " +
                       std::to_string(column) + ": " + std::string(message),
            .line = line,
            .column = column};
}

Result<Postfix> parse_formula(std::string_view text, std::span<const Param> params) {
    return FormulaParser(text, params).formula();
}

Result<std::vector<Statement>> parse_statements(std::string_view text, std::span<const Param> params) {
    return FormulaParser(text, params).statements();
}

bool is_formula_name(std::string_view text) {
    const FormulaToken token = FormulaLexer(text, {}).next();
    return token.kind == FormulaToken::Kind::name && token.text == text && text.find('.') == std::string_view::npos;
}

} // namespace motes::detail
