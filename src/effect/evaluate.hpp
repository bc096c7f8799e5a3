// The one evaluator that serves every value, for a block of particles at a time.
#pragma once

#include "effect/quantity.hpp"
#include "simd/operand.hpp"

namespace motes::detail {

/// All that a value can depend on.
struct Evaluation : Lanes {
    const double* params = nullptr;
    Operand key = {};
    Operand life_fraction = {};    ///< Age over life, from 0 to 1.
    Operand emitter_progress = {}; ///< The fraction of the emitter's duration that had passed at birth.
    Operand cycle_key = {};        ///< Takes the place of the key for values that are drawn `per_cycle`.
};

template <class Block>
Block keyed_by_cycle(Block block) {
    block.key = block.cycle_key;
    return block;
}

using PaintOperands = std::array<Operand, paint_channels>;

Operand evaluate_varying(const Quantity& quantity, const Evaluation& block);
PaintOperands evaluate(const Coloring& coloring, const Evaluation& block);

inline Operand evaluate(const Quantity& quantity, const Evaluation& block) {
    return quantity.constant ? Operand(*quantity.constant) : evaluate_varying(quantity, block);
}

inline OperandXY evaluate(const QuantityXY& vector, const Evaluation& block) {
    return {evaluate(vector.x, block), evaluate(vector.y, block)};
}

} // namespace motes::detail
