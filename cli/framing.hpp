#pragma once

#include <motes/effect.hpp>

namespace motes::cli {

/// A view, a moment and a background that show an effect well, found by playing it.
PreviewDef frame_effect(const Effect& effect);

} // namespace motes::cli
