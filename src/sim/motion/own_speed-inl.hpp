// The motion stages that say what a particle's own velocity must come to.

#if defined(MOTES_SIM_MOTION_OWN_SPEED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_MOTION_OWN_SPEED_INL
#undef MOTES_SIM_MOTION_OWN_SPEED_INL
#else
#define MOTES_SIM_MOTION_OWN_SPEED_INL
#endif

#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Cuts a launch that is above `max_speed` at once, and not over the step.
void clamp_speed(const Step& step);

// These two add the acceleration that brings the velocity about, so that it is integrated with all the rest.

/// Follows the curves of `speed` and `direction` over life.
void steer(Step& step);
/// Applies `deceleration`, `linear_acceleration` and `max_speed`.
void brake(Step& step);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
