// The row of numbers that each instance has: its parameters, and then whatever else its routines read as they read
// those.
#pragma once

#include "compile/formula.hpp"

namespace motes::detail {

struct ParamRow {
    /// A slot that is worked out from earlier ones, when the instance is played and whenever a parameter changes.
    struct Derived {
        ParamSlot slot;
        Formula formula;
    };

    std::vector<double> defaults;
    std::vector<Derived> derived;
    std::optional<ParamSlot> noise_slot;

    ParamSlot add_slot(double value = 0);
    /// A number or a slot that stands for a formula of parameters, whose random numbers are the instance's.
    Formula once_for_each_instance(Formula formula);
    Formula noise_seed();

    /// Calls `on_change(slot)` for each one of an instance's row that this changes.
    template <class OnChange>
    void derive(double* row, std::uint32_t seed, const OnChange& on_change) const {
        for (const Derived& it : derived) {
            if (const double value = evaluate_once(it.formula, row, {seed}); value != row[it.slot]) {
                row[it.slot] = value;
                on_change(it.slot);
            }
        }
    }
};

} // namespace motes::detail
