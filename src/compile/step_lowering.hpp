// What the parts of the step routine share while they are written.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// Places and vectors are in the emitter's space.
class StepLowering : public Lowering {
public:
    explicit StepLowering(const EmitterSource& source);

    /// Each particle's age in ticks, with `remaining` of the step still to go.
    Expr age(float remaining);
    /// Likewise as a share of so many ticks, up to 1.
    Expr share_of(Expr whole, float remaining);
    Moment moment(float remaining);
    /// The age in ticks as the step began, to the bit that the previous step ended with; or -1 if it was dead.
    Expr start_age();
    /// A length, speed or acceleration at the instance's scale.
    Expr scaled(const Formula& formula) { return value(formula) * scale; }
    ExprXY vector_from_world(const ExprXY& given);
    ExprXY point_from_world(const ExprXY& given);
    /// What is added to a place in the emitter's space so that particles with parallax find it after a shift of origin.
    ExprXY slip() { return emitter.rotates_with_instance || emitter.wraps ? ExprXY() : parallax_slip(); }

    Expr ticks;
    Expr dt;
    Expr scale; ///< As `stored_scale`.

    // The forces add to these.
    ExprXY acceleration;
    ExprXY flow; ///< Velocity that carries a particle without becoming its own.
    Expr drag;
};

} // namespace motes::detail
