// The loops of a Blur. Each works along one row, on levels: a byte of a colour times 64, in 16 bits. That leaves room
// to add four, and whole numbers are the same on every instruction set.
#pragma once

#include "motes/types.hpp"
#include "simd/target.hpp"

#include <utility>

namespace motes::detail {

using Level = std::uint16_t;
inline constexpr int level_bits = 6;
inline constexpr Level full_level = 255 << level_bits;

/// A kernel may read and write this far past the end of a row.
inline constexpr std::size_t level_padding = 2 * max_lanes;

/// One step takes a level to `level * kept / 65536 - lost`, or 0.
struct Fade {
    std::uint16_t kept = 0;
    Level lost = 0;
};

struct BlurKernels {
    explicit BlurKernels(Target target);

    /// `to = fade(from)`
    void (*fade)(Level* to, const Level* from, std::size_t count, Fade fade);
    /// Lays one channel of premultiplied pixels over the levels. Past the row's end, it changes nothing.
    void (*cover)(Level* levels, const Color* pixels, std::size_t count, int channel);
    /// `to = (before + 2 * middle + after) / 4`
    void (*smooth)(Level* to, const Level* before, const Level* middle, const Level* after, std::size_t count);
    /// The first level that is not 0, and the end of the last. They are equal if there is none.
    std::pair<std::size_t, std::size_t> (*used)(const Level* levels, std::size_t count);
    /// Rounds four rows to the channels of `count` pixels, and writes no more than those.
    void (*pack)(Color* to, const Level* red, const Level* green, const Level* blue, const Level* alpha,
                 std::size_t count);
};

constexpr std::uint8_t byte_of(Level level) {
    return static_cast<std::uint8_t>((level + (1 << (level_bits - 1))) >> level_bits);
}

} // namespace motes::detail
