// What a setting means, as a small tree of plain operations. compile/value_compiler.hpp makes it from any spelling of a
// value. It is then read in three ways: as one exact number, as an interval, and as instructions.
#pragma once

#include "base/exact.hpp"
#include "compile/columns.hpp"
#include "compile/key_table.hpp"
#include "compile/ops.hpp"
#include "effect/formula_inputs.hpp"

#include <memory>

namespace motes::detail {

/// What a formula can depend on, as bits.
enum Dependency : std::uint8_t {
    on_params = 1,
    on_chance = 2,
    on_life = 4,      ///< Anything that changes during a particle's life, but for parameters.
    on_emitter = 8,   ///< The share of the emitter's duration that has passed.
    on_time = 16,     ///< The instance's seconds.
    on_particle = 32, ///< Any other FormulaInput, or a parent.
    on_instance = 64, ///< A number that is drawn for each instance.
    on_text = 128,    ///< It is written out, so it need not be a straight line between keys.
};

struct Formula {
    enum class Kind : std::uint8_t {
        number,   ///< `term`
        life,     ///< From 0 to 1.
        emitter,  ///< From 0 to 1.
        chance,   ///< Uniform from 0 to 1, by `salt`.
        input,    ///< The FormulaInput `which`.
        variable, ///< The emitter's Variable `which`. If it has an operand, it is what that came to at the birth.
        nudge,    ///< 0, but for when a birth finds how fast its place moves: seconds from its true moment.
        between,  ///< Uniform between two operands, in either order, by `salt`.
        keys,     ///< The one track of `table`, at the operand.
        add,
        multiply,
        lerp,  ///< From the first operand to the second, by the third.
        clamp, ///< The first operand, kept between the other two.
        call,  ///< The Op `which`.
    };
    static constexpr std::size_t most_operands = 5;

    Kind kind = Kind::number;
    std::uint8_t dependencies = 0; ///< Its operands' too.
    bool per_cycle = false;        ///< Its random numbers are those of the cycle. Only a root or a variable says.
    std::uint8_t which = 0;
    std::uint32_t salt = 0;
    Term term = {};
    std::vector<Formula> operands = {};
    std::shared_ptr<const KeyTable> table = {};

    bool depends(unsigned on) const { return (dependencies & on) != 0; }
    bool is_constant() const { return kind == Kind::number && !term.slot; }
    bool is(float value) const { return is_constant() && to_float(term.constant) == value; }
    Op op() const { return static_cast<Op>(which); }
    /// Its `between`, if it is a plain range.
    const Formula* as_range() const;
    /// The table of its curve over life or over the emitter's duration, if it has one.
    const KeyTable* curve() const;
    /// That of the first parameter which it reads, if any.
    std::optional<ParamSlot> first_slot() const;
};

struct FormulaXY {
    Formula x, y;

    bool is(float value) const { return x.is(value) && y.is(value); }
    bool depends(unsigned on) const { return x.depends(on) || y.depends(on); }
};

/// Works a formula out in some kind of number, for which `domain` supplies the leaves and the operations.
template <class Domain>
typename Domain::Number interpret(const Formula& formula, const Domain& domain) {
    if (formula.kind == Formula::Kind::number) {
        return domain.number(formula.term);
    }
    if (formula.kind == Formula::Kind::variable) {
        return domain.variable(formula);
    }
    std::array<typename Domain::Number, Formula::most_operands> operands = {};
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
        operands[i] = interpret(formula.operands[i], domain);
    }
    switch (formula.kind) {
    case Formula::Kind::life: return domain.life;
    case Formula::Kind::emitter: return domain.emitter;
    case Formula::Kind::chance: return domain.chance(formula.salt);
    case Formula::Kind::input: return domain.input(static_cast<FormulaInput>(formula.which));
    case Formula::Kind::nudge: return domain.nudge();
    case Formula::Kind::between: return domain.between(operands[0], operands[1], formula.salt);
    case Formula::Kind::keys: return domain.sample(formula.table, operands[0]);
    case Formula::Kind::add: return domain.add(operands[0], operands[1]);
    case Formula::Kind::multiply: return domain.multiply(operands[0], operands[1]);
    case Formula::Kind::lerp: return domain.lerp(operands[0], operands[1], operands[2]);
    case Formula::Kind::clamp: return domain.clamp(operands[0], operands[1], operands[2]);
    default: return domain.call(formula.op(), {operands.data(), formula.operands.size()});
    }
}

/// What a random number is for, as a word to mix with a particle's seed.
std::uint32_t salt_of(std::string_view key);

/// What is known of a particle's inputs and variables: their values, or their ranges.
template <class Number>
struct Known {
    std::array<Number, formula_input_count> inputs = {};
    std::array<Number, variable_count> variables = {};
    std::uint64_t has_variable = 0; ///< A bit for each. The others follow from their definitions.

    Number& operator[](FormulaInput which) { return inputs[static_cast<std::size_t>(which)]; }
    void set_variable(std::size_t which, Number value) {
        variables[which] = value;
        has_variable |= std::uint64_t{1} << which;
    }
    bool knows(std::size_t variable) const { return (has_variable >> variable & 1U) != 0; }
};

/// When, and for what, a formula is worked out as one number.
struct Occasion {
    std::uint32_t seed = 0;
    double progress = 0; ///< The fraction of the emitter's duration that has passed.
    double time = 0;
    std::uint32_t cycle_seed = seed;
    const Known<double>* particle = nullptr; ///< If there is one, it gives the time too.
};

/// One value, in double precision.
double evaluate_tree(const Formula& formula, const double* params, const Occasion& occasion);

/// The same, with no call for a plain number.
inline double evaluate_once(const Formula& formula, const double* params, const Occasion& occasion = {}) {
    return formula.kind == Formula::Kind::number ? formula.term.get(params) : evaluate_tree(formula, params, occasion);
}

/// As evaluate_once, but a whole number. Each whole number in a range is as likely as any other.
std::int64_t evaluate_count(const Formula& formula, const double* params, const Occasion& occasion);

/// What an instruction of a formula gives, in double precision.
double evaluate_call(Op op, std::span<const double> operands);

} // namespace motes::detail
