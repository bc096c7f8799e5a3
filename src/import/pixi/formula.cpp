#include "import/pixi/formula.hpp"

#include "base/text.hpp"
#include "import/common/entry.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace motes::importing {
namespace {

constexpr std::size_t longest_formula = 500;

// All that is wrong comes to NaN.
class Evaluator {
public:
    Evaluator(std::string_view text, double x) : rest_(text), x_(x) {}

    double all() {
        const double value = sum();
        return trimmed(rest_).empty() && is_understood_ ? value : NAN;
    }

private:
    bool take(char c) {
        rest_ = trimmed(rest_);
        const bool is_next = rest_.starts_with(c);
        rest_.remove_prefix(is_next ? 1 : 0);
        return is_next;
    }

    double fail() {
        is_understood_ = false;
        return NAN;
    }

    double sum() {
        double value = product();
        for (bool adds = false; (adds = take('+')) || take('-');) {
            value += adds ? product() : -product();
        }
        return value;
    }

    double product() {
        double value = term();
        for (bool multiplies = false; (multiplies = take('*')) || take('/');) {
            value = multiplies ? value * term() : value / term();
        }
        return value;
    }

    double term() {
        if (take('-')) {
            return -term();
        }
        if (take('+')) {
            return term();
        }
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : fail();
        }
        if (const std::optional<double> number = detail::take_number(rest_)) {
            return *number;
        }
        const std::string_view name = rest_.substr(0, rest_.find_first_of("+-*/(), "));
        rest_.remove_prefix(name.size());
        if (!take('(')) {
            return constant(name);
        }
        const double first = sum();
        const double value = take(',') ? binary(name, first, sum()) : unary(name, first);
        return take(')') ? value : fail();
    }

    double constant(std::string_view name) {
        using namespace std::numbers;
        static const std::map<std::string_view, double> known = {
            {"PI", pi},       {"E", e},           {"LN2", ln2},     {"LN10", ln10},
            {"LOG2E", log2e}, {"LOG10E", log10e}, {"SQRT2", sqrt2}, {"SQRT1_2", sqrt2 / 2}};
        return name == "x" ? x_ : known.contains(name) ? known.at(name) : fail();
    }

    double unary(std::string_view name, double a) {
        const auto round = [](double it) { return std::floor(it + 0.5); };
        const auto sign = [](double it) { return it == 0 ? 0 : std::copysign(1.0, it); };
        static const std::map<std::string_view, double (*)(double)> known = {
            {"sin", std::sin},   {"cos", std::cos},     {"tan", std::tan},     {"asin", std::asin},
            {"acos", std::acos}, {"atan", std::atan},   {"sinh", std::sinh},   {"cosh", std::cosh},
            {"tanh", std::tanh}, {"abs", std::fabs},    {"sqrt", std::sqrt},   {"cbrt", std::cbrt},
            {"exp", std::exp},   {"log", std::log},     {"log2", std::log2},   {"log10", std::log10},
            {"ceil", std::ceil}, {"floor", std::floor}, {"trunc", std::trunc}, {"round", round},
            {"sign", sign}};
        return known.contains(name) ? known.at(name)(a) : fail();
    }

    double binary(std::string_view name, double a, double b) {
        static const std::map<std::string_view, double (*)(double, double)> known = {
            {"pow", std::pow}, {"min", std::fmin}, {"max", std::fmax}, {"atan2", std::atan2}, {"hypot", std::hypot}};
        return known.contains(name) ? known.at(name)(a, b) : fail();
    }

    std::string_view rest_;
    double x_;
    bool is_understood_ = true;
};

} // namespace

std::optional<double> evaluate_formula(std::string_view formula, double x) {
    const double value = formula.size() <= longest_formula ? Evaluator(formula, x).all() : NAN;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace motes::importing
