// Stamping pixels and thin streaks.

#if defined(MOTES_RASTER_CANVAS_STAMP_DOTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RASTER_CANVAS_STAMP_DOTS_INL
#undef MOTES_RASTER_CANVAS_STAMP_DOTS_INL
#else
#define MOTES_RASTER_CANVAS_STAMP_DOTS_INL
#endif

#include "raster/canvas/stamps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The batch must be of pixels or streaks. The painter draws those that cannot be stamped.
void stamp_dots(const Window& window, const Batch& batch, Painter& painter);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
