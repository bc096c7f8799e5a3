#include "compile/formula.hpp"

#include "base/hash.hpp"
#include "simd/functions.hpp"

#include <cassert>
#include <cmath>

namespace motes::detail {
namespace {

double tamed(double value) {
    return std::abs(value) < negligible ? 0 : std::clamp(value, -limits::formula_result, limits::formula_result);
}

double quotient(double value, double divisor) {
    return std::abs(divisor) < negligible ? 0 : tamed(value / divisor);
}

double remainder_of(double value, double divisor) {
    const double rest = value - std::floor(quotient(value, divisor)) * divisor;
    return std::abs(divisor) >= negligible && rest / divisor > 0 && rest / divisor < 1 ? rest : 0;
}

struct ExactDomain {
    using Number = double;

    const double* params;
    const Occasion& occasion;
    std::uint32_t seed = occasion.seed;
    const Formula* whole_range = nullptr; // It draws whole numbers.
    double emitter = occasion.progress;
    double life = emitter;

    double number(const Term& term) const { return term.get(params); }
    double chance(std::uint32_t salt) const { return uniform(seed, salt); }
    static double nudge() { return 0; }
    double input(FormulaInput which) const {
        return occasion.particle != nullptr  ? occasion.particle->inputs[static_cast<std::size_t>(which)]
               : which == FormulaInput::time ? occasion.time
                                             : 0;
    }
    double variable(const Formula& leaf) const {
        if (occasion.particle != nullptr && occasion.particle->knows(leaf.which)) {
            return occasion.particle->variables[leaf.which];
        }
        const ExactDomain own = {params, occasion, leaf.per_cycle ? occasion.cycle_seed : occasion.seed};
        return leaf.operands.empty() ? 0 : interpret(leaf.operands[0], own);
    }
    double between(double a, double b, std::uint32_t salt) const {
        const auto [low, high] = std::minmax(a, b);
        if (whole_range == nullptr || salt != whole_range->salt) {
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
    static double clamp(double value, double low, double high) { return std::min(std::max(value, low), high); }
    static double call(Op op, std::span<const double> operands) { return evaluate_call(op, operands); }
};

} // namespace

const Formula* Formula::as_range() const {
    return kind == Kind::clamp ? operands[0].as_range() : kind == Kind::between && which == 0 ? this : nullptr;
}

std::optional<ParamSlot> Formula::first_slot() const {
    if (!depends(on_params)) {
        return std::nullopt;
    }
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
    if (kind == Kind::keys && (operands[0].kind == Kind::life || operands[0].kind == Kind::emitter)) {
        return table.get();
    }
    for (const Formula& operand : operands) {
        if (operand.depends(on_life | on_emitter)) {
            return operand.curve();
        }
    }
    return nullptr;
}

std::uint32_t salt_of(std::string_view key) {
    return Hasher().add(key).value32();
}

double evaluate_tree(const Formula& formula, const double* params, const Occasion& occasion) {
    return interpret(formula, ExactDomain{params, occasion});
}

std::int64_t evaluate_count(const Formula& formula, const double* params, const Occasion& occasion) {
    const double count = formula.kind == Formula::Kind::number
                             ? formula.term.get(params)
                             : interpret(formula, ExactDomain{params, occasion, occasion.seed, formula.as_range()});
    return static_cast<std::int64_t>(std::floor(count + 0.5));
}

double evaluate_call(Op op, std::span<const double> operands) {
    const double a = operands[0];
    const double b = operands.size() > 1 ? operands[1] : 0;
    switch (op) {
    case Op::subtract: return a - b;
    case Op::product: return tamed(a * b);
    case Op::product_and_sum: return tamed(a * b) + operands[2];
    case Op::product_taken: return operands[2] - tamed(a * b);
    case Op::quotient: return quotient(a, b);
    case Op::remainder: return remainder_of(a, b);
    case Op::fract: return remainder_of(a, 1);
    case Op::if_less: return a < b ? operands[2] : operands[3];
    case Op::if_equal: return a == b ? operands[2] : operands[3];
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::abs: return std::abs(a);
    case Op::sign: return a > 0 ? 1 : a < 0 ? -1 : 0;
    case Op::floor: return std::floor(a);
    case Op::round: return std::floor(a + 0.5);
    case Op::sqrt: return std::sqrt(std::max(a, 0.0));
    case Op::pow: return power_of(a, b);
    case Op::exp: return exponential_of(a);
    case Op::log: return logarithm_of(a);
    case Op::sin: return sin_cos(std::fmod(a, 360)).sin;
    case Op::cos: return sin_cos(std::fmod(a, 360)).cos;
    case Op::degrees_along: return direction_of(a, b);
    case Op::length: return std::sqrt(a * a + b * b);
    case Op::blend: return a + tamed((b - a) * operands[2]);
    case Op::remap: return operands[3] + tamed((operands[4] - operands[3]) * quotient(a - b, operands[2] - b));
    case Op::smoothstep: {
        const double share =
            a == b ? (operands[2] >= a ? 1 : 0) : std::clamp(quotient(operands[2] - a, b - a), 0.0, 1.0);
        return share * share * (3 - 2 * share);
    }
    default:
        assert(op == Op::noise_1d || op == Op::noise_2d || op == Op::noise_3d);
        return noise_of(a, operands.subspan(1));
    }
}

} // namespace motes::detail
