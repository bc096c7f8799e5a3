// Taking a body of matter through a tick.
#pragma once

#include "sim/interaction/members.hpp"

namespace motes::detail {

struct WorldState;

/// Moves it, by the pushes that its step routines left. Returns the particles that it worked on, times their substeps;
/// or nothing if memory ran out.
std::optional<std::uint64_t> step_matter(WorldState& world, Body body);

} // namespace motes::detail
