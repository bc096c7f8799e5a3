// The kernels that turn looks into marks: one pass culls, and the others snap, quantise and compact.
#pragma once

#include "draw/looks.hpp"

namespace motes::detail {

MarkKind mark_kind(Draw draw);

/// Writes a mark, from `first` on, for each particle of the block's pieces that is shown and may be in view. Returns
/// how many. As many slots as the block has may be overwritten.
std::size_t pack_marks(const Scene& scene, const LookMachine& looks, ColumnStore& marks, std::size_t first);

} // namespace motes::detail
