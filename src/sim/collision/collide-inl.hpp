// The collide stage. The broad phase marks the particles that come near something, and contacts.hpp solves those few.

#if defined(MOTES_SIM_COLLISION_COLLIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_COLLISION_COLLIDE_INL
#undef MOTES_SIM_COLLISION_COLLIDE_INL
#else
#define MOTES_SIM_COLLISION_COLLIDE_INL
#endif

#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void collide(const Step& step);

/// Drops the weather that has re-entered its tile under cover. `shifted` is not 0 for those that have just re-entered.
void take_shelter(const Step& step, const Operand& shifted);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
