// Between a block and the narrow phase: the part of collision that goes one particle at a time.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// Works out the step of each particle that is marked as in doubt, and marks it as done. Where there is an own floor, a
/// particle that meets nothing else is left as it was, and is marked as clear.
void resolve_contacts(const ContactBlock& block, float* marks);

/// Fills in how far their instances have taken local particles in this step. Returns false if none has moved.
bool find_shifts(const ContactBlock& block, float* x, float* y);

/// Drops those that have re-entered their tile where weather does not reach, or after their stand-ins.
void drop_the_sheltered(const ContactBlock& block);

} // namespace motes::detail
