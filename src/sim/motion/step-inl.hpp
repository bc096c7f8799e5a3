// What the motion stages share. Compiled once for each target.

#if defined(MOTES_SIM_MOTION_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_MOTION_STEP_INL
#undef MOTES_SIM_MOTION_STEP_INL
#else
#define MOTES_SIM_MOTION_STEP_INL
#endif

#include "sim/motion/step_context.hpp"
#include "sim/storage/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The exact solution of v' = a - drag * v over one step is linear in v and a. These are its factors.
struct Response {
    Operand kept;   ///< New velocity for each unit of old velocity.
    Operand first;  ///< Distance for each unit of old velocity, and new velocity for each unit of acceleration.
    Operand second; ///< Distance for each unit of acceleration.
};

struct Step {
    Block& block;
    const StepContext& context;
    Operand ticks;
    Operand dt;

    // The force stages add to these.
    OperandXY acceleration = {};
    OperandXY flow = {}; ///< Velocity that carries a particle without becoming its own.
    Operand drag = {};
    /// Forces that depend on place are read here, which makes their error shrink with the square of the step.
    OperandXY halfway = {};

    Response response = {}; ///< For the integrate stages.

    float* column(Column which) const { return block.columns[which]; }

    /// Each particle's age in ticks, with `remaining` of the step still to go.
    Operand age(float remaining) const;
    /// Likewise as a share of so many ticks, up to 1.
    Operand share_of(const Operand& whole, float remaining) const;
    Operand life_fraction(float remaining) const { return share_of(block.curve_ticks(), remaining); }
    /// The block, with curves over life read at that moment.
    Evaluation moment(float remaining) const {
        Evaluation then = block;
        then.life_fraction = life_fraction(remaining);
        return then;
    }
    /// The age in ticks as the step began, to the bit that the previous step ended with; or -1 if it was dead.
    Operand start_age() const;

    /// A length, speed or acceleration at the instance's scale.
    Operand scaled(const CompiledValue& compiled) const {
        return times(block, evaluate(compiled, block), context.scale);
    }
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
