// Weather that is stopped on its tile still falls in the copy of the tile upwind, and comes in from there. So a
// particle that hits something, or is dropped under cover, sends a *stand-in*: itself, as it would be on re-entering
// the tile had nothing been in its way. That enters at once, with its age moved on, so nothing is kept or stepped
// unseen.
#pragma once

#include "sim/collision/contact_block.hpp"

#include <cmath>

namespace motes::detail {

class Pool;

/// Children, such as splashes, come from their parents and not from upwind. A burst whose particles outlive their hits
/// would only multiply.
inline bool sends_stand_ins(const Emitter& emitter) {
    return emitter.wraps && emitter.def->collision &&
           (!emitter.rate.is(0) || (!emitter.bursts.empty() && emitter.def->collision->type == CollisionType::die));
}

/// One that has sent its stand-in has a half added to its Column::hit_count. It must not re-enter the tile itself.
inline bool has_sent_stand_in(float hit_count) {
    return hit_count != std::floor(hit_count);
}

/// Call before changing any of the particle's operands. It does nothing for one that has sent its stand-in, or that
/// would not have lived to re-enter the tile in the open. Otherwise it adds to WorldState::stand_ins.
void send_stand_in(const ContactBlock& block, std::size_t index);

/// How much of that list one takes.
std::size_t cells_of_a_stand_in(const Pool& pool);

/// Adds those that have been sent to their runs, up to the budgets. Call after a tick's last births.
void admit_stand_ins(WorldState& world);

} // namespace motes::detail
