// The last stage of a step, which ages the particles and counts the living.
#pragma once

#include "sim/motion/step_context.hpp"
#include "sim/storage/block.hpp"

namespace motes::detail {

/// Ages the particles by the step, and writes how many are then alive among each max_lanes slots.
void age_and_count(const Block& block, const StepContext& context, std::uint8_t* counts);

} // namespace motes::detail
