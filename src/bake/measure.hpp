// The measuring passes, which find out what only playing an effect through can tell.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// The ticks from the first frame of a one-shot until nothing is left of it.
Result<double> ticks_to_the_end(Plan& plan);

/// Sets the size and the camera so that the frames hold all that is drawn, and scales the effect to any `max_size`.
Diagnostics fit_view(Plan& plan);

} // namespace motes::detail::baking
