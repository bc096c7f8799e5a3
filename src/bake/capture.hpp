// Turning what a Playback draws into frames.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// Draws so many frames, from frame `first` on.
Diagnostics capture_frames(const Plan& plan, int first, int count, const FrameSink& take);

enum class End : std::uint8_t { first, last };

/// The first or the last frame that is not blank, among those from frame `from` on.
Result<std::optional<int>> find_shown_frame(const Plan& plan, int from, End end);

/// Each pixel of a frame that shows nothing, to the bit.
Color blank_pixel_of(const BakeDef& def);
bool is_blank(const Image& frame, Color blank_pixel);

/// What frames have wherever nothing is drawn.
Color background_of(const BakeDef& def);
/// That is transparent.
bool has_clear_background(const BakeDef& def);

} // namespace motes::detail::baking
