// The formula of each of an emitter's settings, and the variables that those read.
#pragma once

#include "compile/value_compiler.hpp"
#include "compile/variables.hpp"

#include <map>

namespace motes::detail {

/// Compiles every value of a valid emitter by the rules of its row. It must not outlive its arguments.
class EmitterFormulas {
public:
    EmitterFormulas(const EmitterDef& def, const Scope& own_scope, ParamRow& row);

    /// Takes a member of the definition. One that is unset, or is for another type, is 0.
    const Formula& operator()(const Value& value) const;
    const Formula& operator()(const std::optional<Value>& value) const { return value ? (*this)(*value) : zero_; }
    template <class Vector>
    requires requires(Vector vector) { vector.x; }
    FormulaXY operator()(const Vector& vector) const { return {(*this)(vector.x), (*this)(vector.y)}; }
    /// The place along one of the ramps of `color`.
    const Formula& operator()(const Ramp& ramp) const { return by_member_.at(&ramp); }

    /// Any way at all, if the emitter does not say.
    const Formula& direction() const { return direction_; }
    /// Whether the random numbers of a key are those of the cycle.
    bool is_per_cycle(std::string_view key) const;
    /// What a child means by "parent." and this name.
    Formula for_child(const std::string& name) { return named(name, Timing::life); }
    /// Calls `change(formula)` for each of those that decide the place of a birth.
    void change_places(const std::function<void(Formula&)>& change);

    const Scope& scope;
    FormulaXY place; ///< The scope's, which `change_places` may have changed.
    std::vector<Variable> variables;
    std::vector<Assignment> update;
    unsigned dependencies = 0; ///< Of all its formulas.
    /// Something that is worked out at birth reads the life, place or velocity, which the game may have given.
    bool reads_newborn = false;
    unsigned place_dependencies = 0; ///< Of those that `change_places` has visited.

private:
    // When a key reads its inputs.
    enum class Timing : std::uint8_t {
        birth,  // Or before.
        launch, // At birth, but for the particle's age.
        life,
    };

    static Timing timing_of(const Field& rules, std::string_view key);
    ValueCompiler compiler_for(Timing timing);
    void compile_setting(FieldType type, const Field& rules, const void* member, const std::string& key);
    Formula finished(Formula formula, const Field& rules, std::string_view key);
    void compile_update(const std::vector<Statement>& statements);
    Formula named(const std::string& name, Timing timing);
    Formula input_named(FormulaInput input, Timing timing);
    Formula let_named(std::size_t index, Timing timing);
    std::size_t variable_named(const std::string& name);
    Formula leaf_of(std::size_t variable) const;

    const EmitterDef& def_;
    ParamRow& row_;
    std::map<const void*, Formula> by_member_;
    std::vector<bool> is_let_compiled_;
    bool assigns_life_ = false;
    Formula direction_;
    Formula zero_;
};

} // namespace motes::detail
