// Between a block's columns and the narrow phase: the part of the collide stage that goes one particle at a time.
#pragma once

#include "sim/motion/step_context.hpp"
#include "sim/storage/block.hpp"

namespace motes::detail {

/// What a step knows of each particle besides its columns. Lengths are in the world's pixels.
struct ContactInputs {
    Operand start_age, end_age; ///< Ticks.
    Operand dt;
    OperandXY acceleration;
    Operand drag;
    Operand radius, bounce, friction, scatter, min_hit_speed, shelter;
    Operand homing; ///< Not 0 once that has begun.
};

/// Works out the step of each particle whose entry of `is_near` is not 0, or of all if that is a constant. It changes
/// no other than those that meet something, so `is_near` may err on the safe side.
void resolve_contacts(const Block& block, const StepContext& context, const ContactInputs& inputs,
                      const Operand& is_near);

/// Drops those that have re-entered their tile where weather does not reach. Needs only the radius and the shelter.
void drop_the_sheltered(const Block& block, const StepContext& context, const ContactInputs& inputs,
                        const Operand& shifted);

} // namespace motes::detail
