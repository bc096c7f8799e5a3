// The look stages that decide which frame a particle shows, and how its outline lies about it.
#pragma once

#include "draw/look_stages.hpp"

namespace motes::detail {

/// One of the stages that give a particle its outline: `frame`, `align`, `fit` or `stretch`.
void run_outline_stage(LookStage stage, const Block& block, const LookContext& context, Looks& looks);

} // namespace motes::detail
