// The game's calls that act on all the particles in some part of the world. They take the world's pixels.
#pragma once

#include "sim/world/world_state.hpp"

namespace motes::detail {

void apply_blast(WorldState& world, const Blast& blast, const Selection& selection);

/// An empty name stands for every emitter.
std::size_t count_in_box(const WorldState& world, const Bounds& box, const Selection& selection,
                         std::string_view emitter);

} // namespace motes::detail
