// The formula of each of an emitter's settings.
#pragma once

#include "compile/formula.hpp"

#include <map>

namespace motes::detail {

/// Compiles every value of a valid emitter by the rules of its row. It must not outlive the definition.
class EmitterFormulas {
public:
    EmitterFormulas(const EmitterDef& def, const EffectDef& effect);

    /// Takes a member of the definition. One that is unset, or is for another type, is 0.
    const Formula& operator()(const Value& value) const;
    const Formula& operator()(const std::optional<Value>& value) const { return value ? (*this)(*value) : zero_; }
    template <class Vector>
    requires requires(Vector vector) { vector.x; }
    FormulaXY operator()(const Vector& vector) const { return {(*this)(vector.x), (*this)(vector.y)}; }

    /// Any way at all, if the emitter does not say.
    const Formula& direction() const { return direction_; }
    /// Whether the random numbers of a key are those of the cycle.
    bool is_per_cycle(std::string_view key) const;

private:
    const EmitterDef& def_;
    std::map<const void*, Formula> by_member_;
    Formula direction_;
    Formula zero_;
};

} // namespace motes::detail
