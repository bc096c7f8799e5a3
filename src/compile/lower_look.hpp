// Writing the routines that work out how particles look. None of that is stored: it follows from the state each time
// that it is drawn.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// These are for the members of Emitter that have the same names.
Dataflow lower_look(const EmitterSource& source);
Dataflow lower_describe(const EmitterSource& source);
Dataflow lower_locate(const EmitterSource& source);
Dataflow lower_event(const EmitterSource& source);
Dataflow lower_depth(const EmitterSource& source);

} // namespace motes::detail
