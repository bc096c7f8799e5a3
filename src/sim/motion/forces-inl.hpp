// The motion stages that act about a point: radial acceleration, orbits, attractors, vortices and homing.

#if defined(MOTES_SIM_MOTION_FORCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_MOTION_FORCES_INL
#undef MOTES_SIM_MOTION_FORCES_INL
#else
#define MOTES_SIM_MOTION_FORCES_INL
#endif

#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Sets `step.halfway`, at which the forces that depend on position are read.
void find_halfway(Step& step);

// These add to the step's acceleration or flow.
void accelerate_radially(Step& step);
void orbit(Step& step);
void orbit_at_radius(Step& step);
void apply_forces(Step& step);

// These come after the particles have travelled.
void home(const Step& step);
void absorb(const Step& step);

/// How much of the way from its free path to its target a particle has been drawn.
Operand homing_share(const Step& step, float remaining);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
