#include "compile/param_row.hpp"

#include "compile/formula_tree.hpp"

#include <cassert>

namespace motes::detail {

ParamSlot ParamRow::add_slot(double value) {
    assert(defaults.size() < UINT16_MAX && "the limits on parameters, parts and emitters keep a row below this");
    defaults.push_back(value);
    return static_cast<ParamSlot>(defaults.size() - 1);
}

Formula ParamRow::once_for_each_instance(Formula formula) {
    if (formula.kind == Formula::Kind::number) {
        return formula;
    }
    Formula slot = from_term({.slot = add_slot(evaluate_once(formula, defaults.data()))});
    slot.dependencies |= formula.depends(on_chance | on_instance) || noise_slot ? on_instance : 0;
    derived.push_back({static_cast<ParamSlot>(defaults.size() - 1), std::move(formula)});
    return slot;
}

// It depends on nothing, since no seed changes the range of a noise.
Formula ParamRow::noise_seed() {
    if (!noise_slot) {
        noise_slot = add_slot();
        derived.push_back(
            {static_cast<ParamSlot>(defaults.size() - 1), {.kind = Formula::Kind::chance, .salt = salt_of("noise")}});
    }
    return {.term = {.slot = noise_slot}};
}

} // namespace motes::detail
