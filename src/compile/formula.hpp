// What a setting means. `compile_value` turns each spelling of a value into a small tree of plain operations, and
// nothing else knows those spellings. The tree is then read in three ways: as one exact number, as an interval, and as
// instructions.
#pragma once

#include "base/exact.hpp"
#include "compile/key_table.hpp"
#include "effect/fields.hpp"

#include <memory>

namespace motes::detail {

/// What a formula can depend on, as bits.
enum Dependency : std::uint8_t {
    on_params = 1,
    on_chance = 2,
    on_life = 4,    ///< Age over life.
    on_emitter = 8, ///< The share of the emitter's duration that has passed.
};

struct Formula {
    enum class Kind : std::uint8_t {
        number,  ///< `term`
        life,    ///< From 0 to 1.
        emitter, ///< From 0 to 1.
        chance,  ///< Uniform from 0 to 1, by `salt`.
        between, ///< Uniform between two operands, in either order, by `salt`.
        keys,    ///< The one track of `table`, at the operand.
        add,
        multiply,
        lerp,  ///< From the first operand to the second, by the third.
        clamp, ///< The first operand, kept between the other two.
    };

    Kind kind = Kind::number;
    std::uint8_t dependencies = 0; ///< Its operands' too.
    bool per_cycle = false;        ///< Its random numbers are those of the cycle, not of the particle.
    std::uint32_t salt = 0;
    Term term = {};
    std::vector<Formula> operands = {};
    std::shared_ptr<const KeyTable> table = {};

    bool depends(Dependency on) const { return (dependencies & on) != 0; }
    bool is(float value) const { return kind == Kind::number && !term.slot && to_float(term.constant) == value; }
    /// Its `between`, if it is a plain range.
    const Formula* as_range() const;
    /// The table of its curve, if it has one.
    const KeyTable* curve() const;
    /// That of the first parameter which it reads, if any.
    std::optional<ParamSlot> first_slot() const;
};

struct FormulaXY {
    Formula x, y;

    bool is(float value) const { return x.is(value) && y.is(value); }
};

/// Works a formula out in some kind of number, for which `domain` supplies the leaves and the operations.
template <class Domain>
typename Domain::Number interpret(const Formula& formula, const Domain& domain) {
    std::array<typename Domain::Number, 3> operands = {};
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
        operands[i] = interpret(formula.operands[i], domain);
    }
    const auto& [a, b, c] = operands;
    switch (formula.kind) {
    case Formula::Kind::number: break;
    case Formula::Kind::life: return domain.life;
    case Formula::Kind::emitter: return domain.emitter;
    case Formula::Kind::chance: return domain.chance(formula.salt);
    case Formula::Kind::between: return domain.between(a, b, formula.salt);
    case Formula::Kind::keys: return domain.sample(formula.table, a);
    case Formula::Kind::add: return domain.add(a, b);
    case Formula::Kind::multiply: return domain.multiply(a, b);
    case Formula::Kind::lerp: return domain.lerp(a, b, c);
    case Formula::Kind::clamp: return domain.clamp(a, b, c);
    }
    return domain.number(formula.term);
}

/// Takes a valid value. `key` is its path within the emitter, from which its random numbers follow.
Formula compile_value(const Value& value, const Field& rules, std::string_view key, const EffectDef& def);

/// What a random number is for, as a word to mix with a particle's seed.
std::uint32_t salt_of(std::string_view key);

/// One value for the emitter itself, in double precision. `seed` stands for the cycle, and `progress` is the fraction
/// of the duration that has passed.
double evaluate_tree(const Formula& formula, const double* params, std::uint32_t seed, double progress);

/// The same, with no call for a plain number.
inline double evaluate_once(const Formula& formula, const double* params, std::uint32_t seed, double progress = 0) {
    return formula.kind == Formula::Kind::number ? formula.term.get(params)
                                                 : evaluate_tree(formula, params, seed, progress);
}

/// As evaluate_once, but a whole number. Each whole number in a range is as likely as any other.
std::int64_t evaluate_count(const Formula& formula, const double* params, std::uint32_t seed, double progress);

/// All that it can come to. Without `params`, a parameter can be anything.
Interval range_of(const Formula& formula, const double* params);

/// The value is never further from 0 than this.
double greatest(const Formula& formula, const double* params);

} // namespace motes::detail
