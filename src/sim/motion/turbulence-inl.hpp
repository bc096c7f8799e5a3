// The motion stage for curl noise.

#if defined(MOTES_SIM_MOTION_TURBULENCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_MOTION_TURBULENCE_INL
#undef MOTES_SIM_MOTION_TURBULENCE_INL
#else
#define MOTES_SIM_MOTION_TURBULENCE_INL
#endif

#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Adds to the step's flow. `step.halfway` must be set.
void apply_turbulence(Step& step);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
