// From a Dataflow to a Routine: what nothing needs is dropped, and the rest is given registers.
#pragma once

#include "compile/dataflow.hpp"

namespace motes::detail {

/// Both take the columns that there are. Stores to any other are dropped, with the work that leads to them.
ColumnSet columns_read(const Dataflow& flow, ColumnSet stored);
Routine assemble(const Dataflow& flow, ColumnSet stored);

} // namespace motes::detail
