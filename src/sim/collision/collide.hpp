// The collision phase of a step. The broad phase marks the particles that come near one of the game's colliders, and
// the narrow phase solves those few. The rest meet at most their own floor, and are solved a vector at a time.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// These carry out the operations of the same names.
void collide(const Call& call, const ContactContext& context);
void take_shelter(const Call& call, const ContactContext& context);

} // namespace motes::detail
