// What a BlurDef means: whether it is valid, and the colour of each heat.
#pragma once

#include "motes/blur.hpp"
#include "raster/canvas/blender.hpp"

namespace motes::detail {

std::optional<Diagnostic> fault_in(const BlurDef& def, std::span<const Color> palette);

/// `heat` is from 0 to 1. The ramp must have no fault.
SourceColor color_at(const Ramp& ramp, std::span<const Color> palette, double heat);

} // namespace motes::detail
