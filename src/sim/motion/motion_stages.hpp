// The stages that move particles through one step: first those that find the forces, then those that apply them.
#pragma once

#include "sim/motion/step_context.hpp"
#include "sim/storage/block.hpp"

namespace motes::detail {

/// Moves the particles on by `step` ticks, but leaves their ages. Custom motion sees only the first `particles`.
void run_motion_stages(Block& block, const StepContext& context, const Operand& step, std::size_t particles);

} // namespace motes::detail
