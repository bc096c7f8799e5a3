// The rows of the field table for an [[emitter]].
#pragma once

#include "effect/fields.hpp"

namespace motes::detail {

std::span<const Field> emitter_fields();

} // namespace motes::detail
