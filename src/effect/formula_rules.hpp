// Checking formulas: their syntax, their names, what their keys can read, and their size.
#pragma once

#include "effect/fields.hpp"

#include <set>

namespace motes::detail {

struct FormulaTally {
    std::size_t terms = 0;
    std::set<std::string, std::less<>> params; ///< Those that are mentioned.
};

/// The key of a diagnostic names the very string, such as `emitter[0].size.from[1]`. Its line and column are counted
/// within that.
FormulaTally check_formulas(const EffectDef& def, Report& report);

/// The same for one that stands for a number which is fixed when the effect is loaded.
void check_constant_formula(std::string_view text, std::span<const Param> params, std::string_view key, Report& report);

/// Calls `visit(text, key)` for each formula of a value.
template <class Visit>
void for_each_formula(const Value& value, const std::string& key, const Visit& visit) {
    const auto in_choice = [&](const Choice& choice, const std::string& path) {
        for (std::size_t i = 0; i < limits::listed(choice.numbers); ++i) {
            if (!choice.numbers[i].formula.empty()) {
                visit(choice.numbers[i].formula, choice.distribution == Distribution::fixed ? path : key_path(path, i));
            }
        }
    };
    in_choice(value.base, value.curve ? key_path(key, "scale") : key);
    if (!value.curve) {
        return;
    }
    in_choice(value.curve->from, key_path(key, "from"));
    in_choice(value.curve->to, key_path(key, value.curve->relative ? "by" : "to"));
    for (std::size_t i = 0; i < limits::listed(value.curve->keys); ++i) {
        if (!value.curve->keys[i].formula.empty()) {
            visit(value.curve->keys[i].formula, key_path(key_path(key, "curve"), i));
        }
    }
    if (!value.curve->over_formula.empty()) {
        visit(value.curve->over_formula, key_path(key, "over"));
    }
}

/// The key of the `over` of one of a colour's ramps.
inline std::string over_key(const ColorValue& color, const std::string& key, std::size_t ramp) {
    return key_path(color.distribution == Distribution::fixed ? key : key_path(key, ramp), "over");
}

/// Whether an emitter's random numbers for a key are those of its cycle.
bool is_per_cycle(const EmitterDef& emitter, std::string_view key);

} // namespace motes::detail
