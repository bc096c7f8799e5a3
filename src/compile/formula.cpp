#include "compile/formula.hpp"

#include "base/hash.hpp"
#include "effect/easing.hpp"

#include <cmath>

namespace motes::detail {
namespace {

using Kind = Formula::Kind;

template <class... Operands>
Formula operation(Kind kind, Operands... operands) {
    Formula made = {.kind = kind, .dependencies = static_cast<std::uint8_t>((operands.dependencies | ...))};
    made.operands.reserve(sizeof...(operands));
    (made.operands.push_back(std::move(operands)), ...);
    return made;
}

Formula from_term(const Term& term) {
    return {.dependencies = static_cast<std::uint8_t>(term.slot ? on_params : 0), .term = term};
}

Formula from_keys(KeyTable table, std::span<const Term> terms, Formula position) {
    Formula made = operation(Kind::keys, std::move(position));
    made.dependencies |= table.tracks.emplace_back(terms).reads_params() ? on_params : 0;
    made.table = std::make_shared<const KeyTable>(std::move(table));
    return made;
}

Formula from_choice(const Choice& choice, std::string_view key, const EffectDef& def) {
    std::vector<Term> terms;
    for (const Number& number : choice.numbers) {
        const std::optional<FoundParam> param = find_param(def.params, number.param);
        const auto slot = static_cast<ParamSlot>(param.value_or(FoundParam{}).slot);
        terms.push_back(number.param.empty() ? Term{number.value} : Term{0, slot, number.value});
    }
    if (choice.distribution == Distribution::fixed) {
        return from_term(terms.front());
    }
    if (choice.distribution == Distribution::between && terms.size() == 2) {
        Formula range = operation(Kind::between, from_term(terms[0]), from_term(terms[1]));
        range.dependencies |= on_chance;
        range.salt = salt_of(key);
        return range;
    }
    KeyTable table = KeyTable::for_pick(terms.size());
    if (choice.distribution == Distribution::between) {
        table = KeyTable::for_pick(terms.size() - 1);
        table.stepped = false;
        table.times.push_back(1);
        std::copy(choice.shares.begin(), choice.shares.end(), table.times.begin());
    }
    return from_keys(std::move(table), terms, {.kind = Kind::chance, .dependencies = on_chance, .salt = salt_of(key)});
}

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

Formula from_curve(const Curve& curve, Over over, std::string_view key, const EffectDef& def) {
    KeyTable table = {.times = {}, .cubic = curve.keys.empty() ? cubic_of(curve.easing) : std::nullopt};
    std::vector<Term> terms;
    for (const CurveKey& point : keys_of(curve)) {
        table.times.push_back(point.time);
        terms.push_back({point.value});
    }
    Formula shape = from_keys(std::move(table), terms,
                              over == Over::life ? Formula{Kind::life, on_life} : Formula{Kind::emitter, on_emitter});
    Formula from = from_choice(curve.from, key_path(key, "from"), def);
    Formula to = from_choice(curve.to, key_path(key, "to"), def);
    if (curve.relative) {
        return operation(Kind::add, std::move(from), operation(Kind::multiply, std::move(to), std::move(shape)));
    }
    return from.is(0) && to.is(1) ? shape : operation(Kind::lerp, std::move(from), std::move(to), std::move(shape));
}

struct ExactDomain {
    using Number = double;

    const double* params;
    std::uint32_t seed;
    double emitter;
    bool draws_whole_numbers = false;
    double life = emitter;

    double number(const Term& term) const { return term.get(params); }
    double chance(std::uint32_t salt) const { return uniform(seed, salt); }
    double between(double a, double b, std::uint32_t salt) const {
        const auto [low, high] = std::minmax(a, b);
        if (!draws_whole_numbers) {
            return low + (high - low) * chance(salt);
        }
        const double first = std::floor(low + 0.5);
        return first + std::floor(chance(salt) * (std::floor(high + 0.5) - first + 1));
    }
    double sample(const std::shared_ptr<const KeyTable>& table, double position) const {
        return table->at(position, table->tracks[0], params);
    }
    static double add(double a, double b) { return a + b; }
    static double multiply(double a, double b) { return a * b; }
    static double lerp(double from, double to, double share) { return from + (to - from) * share; }
    static double clamp(double value, double low, double high) { return std::clamp(value, low, high); }
};

struct IntervalDomain {
    using Number = Interval;

    const double* params;
    Interval life = {0, 1};
    Interval emitter = {0, 1};

    Interval number(const Term& term) const { return Interval::of(term, params); }
    static Interval chance(std::uint32_t /*salt*/) { return {0, 1}; }
    static Interval between(Interval a, Interval b, std::uint32_t /*salt*/) { return a.joined(b); }
    Interval sample(const std::shared_ptr<const KeyTable>& table, Interval /*position*/) const {
        return table->tracks[0].range(params);
    }
    static Interval add(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
    static Interval multiply(Interval a, Interval b) {
        const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        return {low, high};
    }
    // It is linear in the share, so its extremes come at the ends of that.
    static Interval lerp(Interval from, Interval to, Interval share) {
        const auto at = [&](double end) { return add(multiply(from, {1 - end, 1 - end}), multiply(to, {end, end})); };
        return at(share.low).joined(at(share.high));
    }
    static Interval clamp(Interval value, Interval low, Interval high) {
        return {std::clamp(value.low, low.low, high.high), std::clamp(value.high, low.low, high.high)};
    }
};

bool is_number(const Formula& formula) {
    return formula.kind == Kind::number;
}

} // namespace

const Formula* Formula::as_range() const {
    return kind == Kind::clamp ? operands[0].as_range() : kind == Kind::between ? this : nullptr;
}

std::optional<ParamSlot> Formula::first_slot() const {
    std::optional<ParamSlot> slot = term.slot;
    for (std::size_t key = 0; !slot && table != nullptr && key < table->times.size(); ++key) {
        slot = table->tracks[0][key].slot;
    }
    for (std::size_t i = 0; !slot && i < operands.size(); ++i) {
        slot = operands[i].first_slot();
    }
    return slot;
}

const KeyTable* Formula::curve() const {
    for (const Formula& operand : operands) {
        if (operand.depends(on_life) || operand.depends(on_emitter)) {
            return kind == Kind::keys ? table.get() : operand.curve();
        }
    }
    return nullptr;
}

std::uint32_t salt_of(std::string_view key) {
    return Hasher().add(key).value32();
}

Formula compile_value(const Value& value, const Field& rules, std::string_view key, const EffectDef& def) {
    Formula formula = from_choice(value.base, key, def);
    if (value.curve) {
        const Over over = rules.when == When::emission ? Over::emitter : value.curve->over;
        Formula curve = from_curve(*value.curve, over, key, def);
        formula = formula.is(1) ? std::move(curve) : operation(Kind::multiply, std::move(formula), std::move(curve));
    }
    const Interval range = range_of(formula, nullptr);
    if (range.low < rules.min || range.high > rules.max) {
        return operation(Kind::clamp, std::move(formula), from_term({rules.min}), from_term({rules.max}));
    }
    return formula;
}

double evaluate_tree(const Formula& formula, const double* params, std::uint32_t seed, double progress) {
    return interpret(formula, ExactDomain{params, seed, progress});
}

std::int64_t evaluate_count(const Formula& formula, const double* params, std::uint32_t seed, double progress) {
    const double count = is_number(formula)
                             ? formula.term.get(params)
                             : interpret(formula, ExactDomain{params, seed, progress, formula.as_range() != nullptr});
    return static_cast<std::int64_t>(std::floor(count + 0.5));
}

Interval range_of(const Formula& formula, const double* params) {
    return interpret(formula, IntervalDomain{params});
}

double greatest(const Formula& formula, const double* params) {
    const Interval range = is_number(formula) ? Interval::of(formula.term, params) : range_of(formula, params);
    return std::max(-range.low, range.high);
}

} // namespace motes::detail
