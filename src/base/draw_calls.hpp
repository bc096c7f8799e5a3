// Grouping batches into draw calls.
#pragma once

#include "base/memory.hpp"
#include "motes/draw_list.hpp"

namespace motes::detail {

/// Appends as few calls as the order allows. With `is_opaque`, as ComposeOptions has it. Returns false if memory runs
/// out.
[[nodiscard]] bool add_calls(std::span<const Batch> batches, bool is_opaque, Array<DrawCall>& calls);

/// Whether a batch is in a call that covers, and must have an alpha of 0 to add its light.
inline bool is_uncovered(const Batch& batch, Blend blend_of_call) {
    return batch.blend == Blend::add && blend_of_call == Blend::normal;
}

} // namespace motes::detail
