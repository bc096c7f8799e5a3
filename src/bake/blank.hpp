// Finding out why nothing shows.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// The warning for a plan whose frames are all blank. It plays the effect again, perhaps several times.
Result<std::string> explain_blank(const Plan& plan);

} // namespace motes::detail::baking
