// Turning what a Playback draws into frames.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// Draws so many frames, from frame `first` on.
Diagnostics capture_frames(const Plan& plan, int first, int count, const FrameSink& take);

/// What frames have wherever nothing is drawn.
Color background_of(const BakeDef& def);
/// That is transparent.
bool has_clear_background(const BakeDef& def);

} // namespace motes::detail::baking
