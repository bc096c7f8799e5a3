// The measuring passes, which find out what only playing an effect through can tell.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// The ticks from the first frame of a one-shot until nothing is left of it, or `most` if that is less.
Result<double> ticks_to_the_end(const Plan& plan, double most);

/// Sets the size and the camera to a view that is quickly found, and that may be far larger than what is drawn.
Diagnostics fit_view_roughly(Plan& plan);

/// Sets the size and the camera so that the frames hold all that is drawn, and scales the effect to any `max_size`.
/// `given_scale` is the effect's scale as the caller asked for it.
Diagnostics fit_view(Plan& plan, float given_scale);

} // namespace motes::detail::baking
