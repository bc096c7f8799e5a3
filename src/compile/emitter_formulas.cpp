#include "compile/emitter_formulas.hpp"

#include "effect/emitter_fields.hpp"

namespace motes::detail {

EmitterFormulas::EmitterFormulas(const EmitterDef& def, const EffectDef& effect) : def_(def) {
    const auto compile = [&](FieldType type, const Field& rules, const void* member, const std::string& key) {
        if (type == FieldType::value) {
            Formula& formula = by_member_[member] =
                compile_value(*static_cast<const Value*>(member), rules, key, effect);
            formula.per_cycle = is_per_cycle(key);
        }
    };
    for_each_setting(emitter_fields(), &def, "", compile);
    direction_ = def.direction || def.outward ? (*this)(def.direction)
                                              : compile_value(range(0, 360), Field{}, "direction", effect);
    direction_.per_cycle = is_per_cycle("direction");
}

const Formula& EmitterFormulas::operator()(const Value& value) const {
    const auto found = by_member_.find(&value);
    return found != by_member_.end() ? found->second : zero_;
}

bool EmitterFormulas::is_per_cycle(std::string_view key) const {
    return std::any_of(def_.per_cycle.begin(), def_.per_cycle.end(),
                       [&](const std::string& outer) { return is_within(key, outer); });
}

} // namespace motes::detail
