// Which particles of a body need work in a tick.
//
// Matter's Column::calm rises from 0 while it lies still. Once it is asleep, that holds its member's `sleep_mark`, a
// number from 1 to 2 that stands for its settings, so any change to those wakes it. A dead particle's is negative once
// those that it bore have been woken.
#pragma once

#include "sim/interaction/members.hpp"

namespace motes::detail {

struct WorldState;

/// It is no member's mark. Such a particle wakes, and finds its way out of any collider that it is in.
inline constexpr float disturbed = 3;

/// Wakes matter that a change to its settings or to the colliders may have left unsupported, and takes it out of those
/// that have been put on top of it. Returns whether any of the member's is then awake.
bool notice_changes(const WorldState& world, const MemberRun& member);

/// What Column::rest_key holds while a particle sleeps: a hash of the game's own tiles about it, which can change
/// without notice.
std::uint32_t key_of_tiles(const ColliderSet& colliders, const MemberRun& member, Vec2 at);

/// Fills `slots`, and each member's part of that. It takes all the living, but for grains that sleep too far from any
/// that is awake to be touched within so many seconds. These two return false if memory runs out.
[[nodiscard]] bool pick_particles(WorldState& world, Body body, float seconds, Array<std::uint32_t>& slots);

/// Ends a tick.
[[nodiscard]] bool wake_near_the_dead(WorldState& world, Body body);

/// Comes before a run of matter is emptied, between ticks.
void wake_what_it_bore(const Simulation& sim, const Pool& pool, const Run& run);

} // namespace motes::detail
