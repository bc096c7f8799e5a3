// Writing the routine that gives a new particle its life, its position and its launch.
#pragma once

#include "compile/lowering.hpp"

namespace motes::detail {

/// The routine expects Column::seed to hold each particle's `unmixed_seed`, and reads the staging columns. It sets each
/// of `columns` that lasts from tick to tick, except for Column::emitter_progress and Column::sprite_index.
Dataflow lower_birth(const EmitterSource& source, ColumnSet columns);

} // namespace motes::detail
