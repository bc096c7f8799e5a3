// The operations that read tables. Compiled once for each target.

#if defined(MOTES_VM_TABLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VM_TABLES_INL
#undef MOTES_VM_TABLES_INL
#else
#define MOTES_VM_TABLES_INL
#endif

#include "simd/loops-inl.hpp"
#include "vm/call.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Each track of a Sampler, at a position.
void sample(const Call& call);
/// An entry of a list, by an index that is a whole number. Any other gives some entry.
void look_up(const Call& call);
/// The position, the outward direction and the tint, at a fraction of a ShapeTable.
void point_in_table(const Call& call);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
