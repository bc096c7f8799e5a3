// Between a block and the narrow phase: the part of collision that goes one particle at a time.
#pragma once

#include "sim/collision/contact_block.hpp"

namespace motes::detail {

/// Works out the step of each particle whose mark is not 0. Where there is an own floor, a particle that meets nothing
/// else is left as it was, and loses its mark. So the marks may err on the safe side without changing a result.
void resolve_contacts(const ContactBlock& block, float* marks);

/// Drops those that have re-entered their tile where weather does not reach, or after their stand-ins.
void drop_the_sheltered(const ContactBlock& block);

} // namespace motes::detail
