// What the motion stages share, and those that have files of their own. Compiled once for each target.

#if defined(MOTES_SIM_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_STEP_INL
#undef MOTES_SIM_STEP_INL
#else
#define MOTES_SIM_STEP_INL
#endif

#include "sim/stages-inl.hpp"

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
    const StepFrame& frame;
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
    Operand scaled(const Quantity& quantity) const { return times(block, evaluate(quantity, block), frame.scale); }
};

// forces.cpp
void find_halfway(Step& step);
void accelerate_radially(Step& step);
void orbit(Step& step);
void orbit_at_radius(Step& step);
void apply_forces(Step& step);
void home(const Step& step);
void absorb(const Step& step);
/// How much of the way from its free path to its target a particle has been drawn.
Operand homing_share(const Step& step, float remaining);

// turbulence.cpp
void stir(Step& step);

// own_speed.cpp
void cap(const Step& step);
void steer(Step& step);
void brake(Step& step);

// collide.cpp
void collide(const Step& step);
/// `shifted` is not 0 for those that have just re-entered their tile.
void take_shelter(const Step& step, const Operand& shifted);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
