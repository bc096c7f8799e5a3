// Between a block and the narrow phase: the part of collision that goes one particle at a time.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// Works out the step of each of those slots that is not marked as done, and marks it so. Where there is an own floor,
/// a particle that meets nothing else is left as it was, and is marked as clear.
void resolve_contacts(const ContactBlock& block, std::span<const std::uint16_t> slots, float* marks);

/// Fills in how far their instances have taken local particles in this step. Returns false if none has moved.
bool find_shifts(const ContactBlock& block, float* x, float* y);

/// Drops those that have re-entered their tile where weather does not reach, or after their stand-ins.
void drop_the_sheltered(const ContactBlock& block);

} // namespace motes::detail
