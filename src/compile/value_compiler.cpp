#include "compile/value_compiler.hpp"

#include "effect/easing.hpp"

namespace motes::detail {
namespace {

// These are the commonest easings, and are cheaper to work out than to look up.
std::optional<std::array<float, 3>> cubic_of(Easing easing) {
    switch (easing) {
    case Easing::linear: return std::array<float, 3>{1, 0, 0};
    case Easing::in_quad: return std::array<float, 3>{0, 1, 0};
    case Easing::out_quad: return std::array<float, 3>{2, -1, 0};
    case Easing::in_cubic: return std::array<float, 3>{0, 0, 1};
    case Easing::out_cubic: return std::array<float, 3>{3, -3, 1};
    default: return std::nullopt;
    }
}

Formula sampled(KeyTable table, std::span<const Term> terms, const Formula& position) {
    Formula made = formula_of(Formula::Kind::keys, {position});
    made.dependencies |= table.tracks.emplace_back(terms).reads_params() ? on_params : 0;
    made.table = std::make_shared<const KeyTable>(std::move(table));
    return made;
}

// A table holds only Terms. Each other key is added to it, weighted by a table that is 1 at that key alone.
Formula from_keys(const KeyTable& table, std::vector<Formula> keys, const Formula& position) {
    std::vector<Term> terms;
    std::vector<Formula> parts(1);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const bool is_term = keys[key].kind == Formula::Kind::number && !keys[key].depends(on_instance);
        terms.push_back(is_term ? keys[key].term : Term());
        if (!is_term) {
            std::vector<Term> weights(keys.size());
            weights[key] = {1};
            parts.push_back(std::move(keys[key]) * sampled(table, weights, position));
        }
    }
    parts[0] = sampled(table, terms, position);
    // They are added in pairs, which keeps the tree shallow.
    for (std::size_t stride = 1; stride < parts.size(); stride *= 2) {
        for (std::size_t k = 0; k + stride < parts.size(); k += 2 * stride) {
            parts[k] = std::move(parts[k]) + std::move(parts[k + stride]);
        }
    }
    return std::move(parts[0]);
}

Formula drawn_between(std::vector<Formula> ends, std::string_view key) {
    Formula range = formula_of(Formula::Kind::between, std::move(ends));
    range.dependencies |= on_chance;
    range.salt = salt_of(key);
    return range;
}

} // namespace

Scope Scope::of(const EffectDef& def) {
    Scope scope = {def.params, def.palette, {}};
    for (const Param& param : def.params) {
        for (std::size_t k = 0; k < slot_count(param.value); ++k) {
            scope.slots.push_back(from_term({.slot = static_cast<ParamSlot>(scope.slots.size())}));
        }
    }
    return scope;
}

Term Scope::channel_of(const Swatch& swatch, std::size_t channel) const {
    if (swatch.param.empty()) {
        std::array<double, 4> rgba{};
        write_slots(swatch.index ? palette[static_cast<std::size_t>(*swatch.index)] : swatch.color, rgba.data());
        return {rgba[channel]};
    }
    const double shade = channel < 3 ? swatch.shade : 0;
    const Term& own = slots[find_param(params, swatch.param).value_or(FoundParam{}).slot + channel].term;
    const double kept = 1 - std::abs(shade);
    return {std::max(shade, 0.0) + own.constant * kept, own.slot, own.slot ? own.factor * kept : 1};
}

Formula ValueCompiler::value(const Value& value, const Field& rules, std::string_view key) const {
    Formula formula = choice(value.base, key);
    if (value.curve) {
        formula = std::move(formula) *
                  curve(*value.curve, rules.when == When::emission ? Over::emitter : value.curve->over, key);
    }
    return kept_within(std::move(formula), rules.min, rules.max);
}

Formula ValueCompiler::terms(const Postfix& terms, std::string_view key) const {
    std::vector<Formula> stack;
    std::size_t draws = 0;
    for (const FormulaTerm& term : terms) {
        const auto first = stack.end() - static_cast<std::ptrdiff_t>(term.operands);
        std::vector<Formula> operands(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
        stack.erase(first, stack.end());
        if (term.kind != FormulaTerm::Kind::operation) {
            stack.push_back(term.kind == FormulaTerm::Kind::number  ? from_term({term.number})
                            : term.kind == FormulaTerm::Kind::param ? param(term.name)
                                                                    : names_(term.name));
        } else if (term.operation == Operation::random) {
            stack.push_back(drawn_between(operands.empty() ? std::vector{from_term({0}), from_term({1})} : operands,
                                          key_path(key_path(key, "random"), draws++)));
            stack.back().which = 1; // An even burst does not space it out, as it would a range.
        } else {
            if (term.operation == Operation::noise) {
                operands.insert(operands.begin(), row_.noise_seed());
            }
            stack.push_back(apply_operation(term.operation, std::move(operands)));
        }
    }
    stack.back().dependencies |= stack.back().kind == Formula::Kind::number ? 0 : on_text;
    return std::move(stack.back());
}

Formula ValueCompiler::position(Over over, const std::string& formula, std::string_view key) const {
    if (!formula.empty()) {
        return kept_within(text(formula, key), 0, 1);
    }
    return over == Over::life ? Formula{Formula::Kind::life, on_life} : Formula{Formula::Kind::emitter, on_emitter};
}

Formula ValueCompiler::text(const std::string& text, std::string_view key) const {
    return terms(parse_formula(text, scope_.params).value(), key);
}

Formula ValueCompiler::param(std::string_view name) const {
    return scope_.slots[find_param(scope_.params, name).value_or(FoundParam{}).slot];
}

Formula ValueCompiler::number(const Number& number, std::string_view key) const {
    if (!number.formula.empty()) {
        return text(number.formula, key) * from_term({number.value});
    }
    if (number.param.empty()) {
        return from_term({number.value});
    }
    Formula multiple = param(number.param);
    multiple.term.constant *= number.value;
    multiple.term.factor *= multiple.term.slot ? number.value : 1;
    return multiple;
}

Formula ValueCompiler::choice(const Choice& choice, std::string_view key) const {
    if (choice.distribution == Distribution::fixed) {
        return number(choice.numbers.front(), key);
    }
    std::vector<Formula> entries;
    for (const Number& entry : choice.numbers) {
        entries.push_back(number(entry, entry.formula.empty() ? "" : key_path(key, entries.size())));
    }
    if (choice.distribution == Distribution::between && entries.size() == 2) {
        return drawn_between(std::move(entries), key);
    }
    KeyTable table = KeyTable::for_pick(entries.size());
    if (choice.distribution == Distribution::between) {
        table = KeyTable::for_pick(entries.size() - 1);
        table.stepped = false;
        table.times.push_back(1);
        std::copy(choice.shares.begin(), choice.shares.end(), table.times.begin());
    }
    return from_keys(table, std::move(entries),
                     {.kind = Formula::Kind::chance, .dependencies = on_chance, .salt = salt_of(key)});
}

Formula ValueCompiler::curve(const Curve& curve, Over over, std::string_view key) const {
    KeyTable table = {.times = {}, .cubic = curve.keys.empty() ? cubic_of(curve.easing) : std::nullopt};
    std::vector<Formula> keys;
    for (const CurveKey& point : keys_of(curve)) {
        table.times.push_back(point.time);
        keys.push_back(point.formula.empty() ? from_term({point.value})
                                             : text(point.formula, key_path(key_path(key, "curve"), keys.size())));
    }
    Formula shape = from_keys(table, std::move(keys), position(over, curve.over_formula, key_path(key, "over")));
    Formula from = choice(curve.from, key_path(key, "from"));
    Formula to = choice(curve.to, key_path(key, "to"));
    if (curve.relative) {
        return std::move(from) + std::move(to) * std::move(shape);
    }
    return from.is(0) && to.is(1) ? shape : formula_of(Formula::Kind::lerp, {from, to, shape});
}

Formula compile_plain_value(const Value& value, const Field& rules) {
    const Scope scope = {};
    ParamRow row;
    return ValueCompiler(scope, row).value(value, rules, "");
}

} // namespace motes::detail
