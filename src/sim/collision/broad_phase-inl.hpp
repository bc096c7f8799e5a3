// Finds, a vector at a time, the particles whose step comes near a collider, a tile or their own floor.

#if defined(MOTES_SIM_COLLISION_BROAD_PHASE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_COLLISION_BROAD_PHASE_INL
#undef MOTES_SIM_COLLISION_BROAD_PHASE_INL
#else
#define MOTES_SIM_COLLISION_BROAD_PHASE_INL
#endif

#include "sim/collision/contacts.hpp"
#include "sim/motion/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Is not 0 for each particle that may meet a collider of a category in `mask`. It errs on the safe side, and may be a
/// constant 1.
Operand find_candidates(const Step& step, const ContactInputs& inputs, int mask);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
