// What kernels pass to each other: a value for each particle of a block, held as one vector where it can be.
#pragma once

#include "base/hash.hpp"
#include "simd/target.hpp"

#include <cstddef>
#include <cstdint>

namespace motes::detail {

/// The most slots that a kernel sees at once: enough to repay choosing what to do, and few enough that a block's
/// columns stay in the nearest caches.
inline constexpr std::size_t block_size = 1024;
/// From one of a block's temporary columns to the next. The spare vector takes the stores that overrun a column, and
/// keeps the columns from competing for one cache set.
inline constexpr std::size_t block_stride = block_size + max_lanes;

/// A column, or else one vector that stands for every part of it.
struct Operand {
    const float* cells = nullptr;
    std::size_t index_mask = 0; ///< All ones for a column.

    static Operand column(const float* cells) { return {cells, ~std::size_t{0}}; }

    bool varies() const { return index_mask != 0; }
    bool is(float constant) const { return !varies() && cells[0] == constant; }
    float operator[](std::size_t index) const { return cells[index & index_mask]; }
    std::uint32_t bits(std::size_t index) const { return bit_copy<std::uint32_t>(cells[index & index_mask]); }
};

} // namespace motes::detail
