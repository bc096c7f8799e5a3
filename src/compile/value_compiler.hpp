// From each spelling of a value to a Formula. No other code knows what those spellings mean.
#pragma once

#include "compile/formula_tree.hpp"
#include "compile/param_row.hpp"

#include <functional>

namespace motes::detail {

/// What the names in one effect stand for, in the program that it is all or part of.
struct Scope {
    std::span<const Param> params;
    std::span<const Color> palette;
    std::vector<Formula> slots; ///< For each of those of `params`. Each is a number or a slot of the program's.

    // For an included effect, in the pixels and seconds of the instance.
    Formula scale = {.term = {1}};
    FormulaXY place = {};
    Formula delay = {};

    /// For an effect that is not included, whose parameters come first in the row.
    static Scope of(const EffectDef& def);
    /// Red, green, blue or alpha, from 0 to 1.
    Term channel_of(const Swatch& swatch, std::size_t channel) const;
};

/// It takes only what is valid. Each `key` is a path within the emitter, from which random numbers follow.
class ValueCompiler {
public:
    /// Gives what an input or a `let` name stands for.
    using Names = std::function<Formula(const std::string& name)>;

    ValueCompiler(const Scope& scope, ParamRow& row, Names names = {})
        : scope_(scope), row_(row), names_(std::move(names)) {}

    /// It is kept within the range of its row.
    Formula value(const Value& value, const Field& rules, std::string_view key) const;
    Formula terms(const Postfix& terms, std::string_view key) const;
    /// The place along a curve or a ramp.
    Formula position(Over over, const std::string& formula, std::string_view key) const;

private:
    Formula text(const std::string& text, std::string_view key) const;
    Formula param(std::string_view name) const;
    Formula number(const Number& number, std::string_view key) const;
    Formula choice(const Choice& choice, std::string_view key) const;
    Formula curve(const Curve& curve, Over over, std::string_view key) const;

    const Scope& scope_;
    ParamRow& row_;
    Names names_;
};

/// For a value that reads nothing by name.
Formula compile_plain_value(const Value& value, const Field& rules);

} // namespace motes::detail
