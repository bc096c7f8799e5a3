// The collision phase of a step. Particles that sleep are held where they are, and the broad phase finds what each of
// the others meets. Those that meet one face, or only their own floor, are solved a vector at a time. The narrow phase
// solves the few that are left.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// These carry out the operations of the same names.
void collide(const Call& call, const ContactContext& context);
void take_shelter(const Call& call, const ContactContext& context);

} // namespace motes::detail
