#include "support/plain_formula.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace motes::test {
namespace {

using Numbers = std::vector<double>;

constexpr double radians_in_a_degree = std::numbers::pi / 180;
constexpr int level_of_terms = 8;

double ratio(double a, double b) {
    return b == 0 ? 0 : a / b;
}

double finite_or_zero(double value) {
    return std::isfinite(value) ? value : 0;
}

struct Rule {
    std::string
        pattern; // Each @ is an operand, and its digit is the loosest level that can stand there without brackets.
    int level;
    double (*apply)(const Numbers&);
    double own_error = 0; // Besides rounding.
};

// clang-format off
const std::vector<Rule> formula_rules = {
    {"@1 ? @0 : @0", 0, [](const Numbers& a) { return a[0] != 0 ? a[1] : a[2]; }},
    {"@1 or @2", 1, [](const Numbers& a) { return a[0] != 0 || a[1] != 0 ? 1.0 : 0.0; }},
    {"@2 and @3", 2, [](const Numbers& a) { return a[0] != 0 && a[1] != 0 ? 1.0 : 0.0; }},
    {"not @3", 3, [](const Numbers& a) { return a[0] == 0 ? 1.0 : 0.0; }},
    {"@5 < @5", 4, [](const Numbers& a) { return a[0] < a[1] ? 1.0 : 0.0; }},
    {"@5<=@5", 4, [](const Numbers& a) { return a[0] <= a[1] ? 1.0 : 0.0; }},
    {"@5 > @5", 4, [](const Numbers& a) { return a[0] > a[1] ? 1.0 : 0.0; }},
    {"@5 >= @5", 4, [](const Numbers& a) { return a[0] >= a[1] ? 1.0 : 0.0; }},
    {"@5 == @5", 4, [](const Numbers& a) { return a[0] == a[1] ? 1.0 : 0.0; }},
    {"@5 != @5", 4, [](const Numbers& a) { return a[0] != a[1] ? 1.0 : 0.0; }},
    {"@5 + @6", 5, [](const Numbers& a) { return a[0] + a[1]; }},
    {"@5+@6", 5, [](const Numbers& a) { return a[0] + a[1]; }},
    {"@5 - @6", 5, [](const Numbers& a) { return a[0] - a[1]; }},
    {"@5-@6", 5, [](const Numbers& a) { return a[0] - a[1]; }},
    {"@6 * @7", 6, [](const Numbers& a) { return a[0] * a[1]; }},
    {"@6*@7", 6, [](const Numbers& a) { return a[0] * a[1]; }},
    {"@6 / @7", 6, [](const Numbers& a) { return ratio(a[0], a[1]); }},
    {"@6 % @7", 6, [](const Numbers& a) { return a[1] == 0 ? 0 : a[0] - a[1] * std::floor(a[0] / a[1]); }},
    {"-@7", 7, [](const Numbers& a) { return -a[0]; }},
    {"min(@0, @0, @0)", 8, [](const Numbers& a) { return std::min({a[0], a[1], a[2]}); }},
    {"max(@0,@0)", 8, [](const Numbers& a) { return std::max(a[0], a[1]); }},
    {"clamp(@0, @0, @0)", 8, [](const Numbers& a) { return std::min(std::max(a[0], a[1]), a[2]); }},
    {"abs(@0)", 8, [](const Numbers& a) { return std::abs(a[0]); }},
    {"sign(@0)", 8, [](const Numbers& a) { return a[0] == 0 ? 0 : std::copysign(1.0, a[0]); }},
    {"floor(@0)", 8, [](const Numbers& a) { return std::floor(a[0]); }},
    {"round(@0)", 8, [](const Numbers& a) { return std::floor(a[0] + 0.5); }},
    {"fract(@0)", 8, [](const Numbers& a) { return a[0] - std::floor(a[0]); }},
    {"sqrt(@0)", 8, [](const Numbers& a) { return finite_or_zero(std::sqrt(a[0])); }},
    {"pow(@0, @0)", 8, [](const Numbers& a) { return a[0] == 0 && a[1] < 0 ? 0 : std::isnan(std::pow(a[0], a[1])) ? 0 : std::pow(a[0], a[1]); }},
    {"exp(@0)", 8, [](const Numbers& a) { return std::exp(a[0]); }},
    {"log(@0)", 8, [](const Numbers& a) { return finite_or_zero(std::log(a[0])); }, 2e-7},
    {"sin(@0)", 8, [](const Numbers& a) { return std::sin(a[0] * radians_in_a_degree); }, 3e-7},
    {"cos(@0)", 8, [](const Numbers& a) { return std::cos(a[0] * radians_in_a_degree); }, 3e-7},
    {"atan2(@0, @0)", 8, [](const Numbers& a) { return std::atan2(a[0] + 0.0, a[1] + 0.0) / radians_in_a_degree; }, 1e-3},
    {"length(@0, @0)", 8, [](const Numbers& a) { return std::hypot(a[0], a[1]); }, 1e-6},
    {"lerp(@0, @0, @0)", 8, [](const Numbers& a) { return a[0] + (a[1] - a[0]) * a[2]; }},
    {"remap(@0, @0, @0, @0, @0)", 8, [](const Numbers& a) { return a[3] + (a[4] - a[3]) * ratio(a[0] - a[1], a[2] - a[1]); }},
    {"step(@0, @0)", 8, [](const Numbers& a) { return a[1] >= a[0] ? 1.0 : 0.0; }},
    {"smoothstep(@0, @0, @0)", 8, [](const Numbers& a) {
        const double u = a[0] == a[1] ? (a[2] >= a[0] ? 1 : 0) : std::clamp((a[2] - a[0]) / (a[1] - a[0]), 0.0, 1.0);
        return u * u * (3 - 2 * u);
    }},
};
// clang-format on

bool is_small_whole(double value) {
    return value == std::floor(value) && std::abs(value) < 1e6;
}

// The error is found by trying each operand at its value, and at both ends of its own error.
Reckoning reckon(const Rule& rule, const std::vector<Reckoning>& operands) {
    Numbers values;
    bool is_exact = rule.own_error == 0;
    std::size_t trials = 1;
    for (const Reckoning& operand : operands) {
        values.push_back(operand.value);
        is_exact = is_exact && operand.error == 0 && is_small_whole(operand.value);
        trials *= 3;
        if (!(operand.error < 0.01 * (1 + std::abs(operand.value)))) {
            return {0, HUGE_VAL};
        }
    }
    Reckoning result = {rule.apply(values), 0};
    is_exact = is_exact && is_small_whole(result.value) && !rule.pattern.starts_with("remap");
    for (std::size_t trial = 0; trial < trials && !is_exact; ++trial) {
        for (std::size_t k = 0, digits = trial; k < operands.size(); ++k, digits /= 3) {
            const bool is_known = operands[k].error == 0 && is_small_whole(operands[k].value) && operands.size() < 3;
            const double slack = is_known ? 0 : operands[k].error + std::abs(operands[k].value) * 4e-7;
            values[k] = operands[k].value + (static_cast<double>(digits % 3) - 1) * slack;
        }
        result.error = std::max(result.error, 2 * std::abs(rule.apply(values) - result.value));
    }
    if (!is_exact && (result.error > 0 || !is_small_whole(result.value) || rule.own_error > 0)) {
        result.error +=
            std::abs(result.value) * (rule.pattern.starts_with("pow") ? 5e-6 : 5e-7) + rule.own_error + 1e-11;
    }
    // The manual's limits on very large and very small numbers are not part of this.
    const double size = std::abs(result.value);
    return size < 1e8 && (size == 0 || size > 1e-9) ? result : Reckoning{0, HUGE_VAL};
}

} // namespace

PlainFormula random_formula(Random& random, const std::vector<std::string>& names, int depth) {
    if (depth == 0 || random.one_in(6)) {
        if (random.one_in(3)) {
            const std::string text =
                random.one_of({"0", "1", "2", "3", "10", "90", "0.5", ".25", "1.7", "12.5e-1", "3E2"});
            return {text, level_of_terms, [text](const FormulaInputs&) { return Reckoning{std::stod(text), 0}; }};
        }
        const std::string name = random.one_of(names);
        return {name, level_of_terms, [name](const FormulaInputs& inputs) {
                    const double value = inputs.at(name);
                    return Reckoning{value, name.starts_with('$') || name == "index" ? 0 : std::abs(value) * 1e-6};
                }};
    }
    const Rule& rule = formula_rules[random.below(formula_rules.size())];
    std::string text;
    std::vector<PlainFormula> operands;
    for (std::size_t at = 0; at < rule.pattern.size(); ++at) {
        if (rule.pattern[at] != '@') {
            text += rule.pattern[at];
            continue;
        }
        const PlainFormula& operand = operands.emplace_back(random_formula(random, names, depth - 1));
        text += operand.level < rule.pattern[++at] - '0' ? "(" + operand.text + ")" : operand.text;
    }
    return {text, rule.level, [&rule, operands](const FormulaInputs& inputs) {
                std::vector<Reckoning> values;
                values.reserve(operands.size());
                for (const PlainFormula& operand : operands) {
                    values.push_back(operand.evaluate(inputs));
                }
                return reckon(rule, values);
            }};
}

} // namespace motes::test
