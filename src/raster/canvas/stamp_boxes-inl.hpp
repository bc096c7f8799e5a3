// Stamping small circles, and upright squares and sprites whose edges lie between pixels.

#if defined(MOTES_RASTER_CANVAS_STAMP_BOXES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RASTER_CANVAS_STAMP_BOXES_INL
#undef MOTES_RASTER_CANVAS_STAMP_BOXES_INL
#else
#define MOTES_RASTER_CANVAS_STAMP_BOXES_INL
#endif

#include "raster/canvas/stamps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// The batch must be of circles or quads, and a sprite needs true colour and the nearest filter. The painter draws
/// those that cannot be stamped.
void stamp_boxes(const Window& window, const Batch& batch, Painter& painter);

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
