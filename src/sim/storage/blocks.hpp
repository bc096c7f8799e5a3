// Cutting a pool into the blocks that routines work on.
#pragma once

#include "sim/storage/pool.hpp"
#include "vm/call.hpp"

#include <array>

namespace motes::detail {

/// Some runs of a pool, as far as they lie in the slots [first, end).
struct Span {
    RunRange runs;
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
};

/// Gives the used slots of a span in blocks, each of which starts on a multiple of max_lanes in the pool.
class BlockCutter {
public:
    /// With `only_moving`, the runs that stand still are left out.
    BlockCutter(const Pool& pool, const Span& span, bool only_moving = false);

    /// Returns false if there are no more. For the first, it starts to bring the columns that are `wanted` into cache.
    bool next(std::span<const Column> wanted = {});

    const Block& block() const { return block_; }
    /// The block's first slot in the pool.
    std::size_t first() const { return first_; }
    /// Whether the block may have particles that are in none of its pieces.
    bool is_shared() const { return is_shared_; }

private:
    const Pool& pool_;
    Span left_;
    bool only_moving_;
    std::size_t others_end_;   // Of the latest run that was left out.
    std::size_t others_start_; // Of the runs after the span's.

    Block block_;
    std::size_t first_ = 0;
    bool is_shared_ = false;
    std::array<Piece, block_size> pieces_;
};

/// Room for a block outside its pool, at the front of a workspace.
inline Columns staging_columns_in(float* workspace, const Layout& layout) {
    return {&layout, workspace, block_stride};
}

/// Copies a block's pieces into a pool. Piece k goes to `slots[k]` and after.
void copy_pieces(const Block& staged, std::span<const std::uint32_t> slots, const Pool& pool);

} // namespace motes::detail
