// The one evaluator that serves every value, for a block of particles at a time.
#pragma once

#include "compile/compiled_value.hpp"
#include "simd/operand.hpp"

namespace motes::detail {

/// All that a value can depend on.
struct Evaluation : Lanes {
    const double* params = nullptr;
    Operand seed = {};
    Operand life_fraction = {};    ///< Age over life, from 0 to 1.
    Operand emitter_progress = {}; ///< The fraction of the emitter's duration that had passed at birth.
    Operand cycle_seed = {};       ///< Takes the place of the seed for values that are drawn `per_cycle`.
};

template <class Block>
Block seeded_by_cycle(Block block) {
    block.seed = block.cycle_seed;
    return block;
}

using ColorOperands = std::array<Operand, color_channels>;

Operand evaluate_varying(const CompiledValue& compiled, const Evaluation& block);
ColorOperands evaluate(const CompiledColor& compiled, const Evaluation& block);

inline Operand evaluate(const CompiledValue& compiled, const Evaluation& block) {
    return compiled.constant ? Operand(*compiled.constant) : evaluate_varying(compiled, block);
}

inline OperandXY evaluate(const CompiledVector& vector, const Evaluation& block) {
    return {evaluate(vector.x, block), evaluate(vector.y, block)};
}

} // namespace motes::detail
