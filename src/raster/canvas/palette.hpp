// Bringing any colour into a palette.
#pragma once

#include "motes/types.hpp"

#include <atomic>

namespace motes::detail {

/// The levels of the dither pattern.
inline constexpr int dither_levels = 16;

/// From 0 to 15: Bayer's 4x4 pattern. Something that covers n sixteenths covers the pixels whose rank is below n.
constexpr int dither_rank(std::int64_t x, std::int64_t y) {
    const auto parted = static_cast<int>((x ^ y) & 3);
    const auto row = static_cast<int>(y & 3);
    return (parted & 1) << 3 | (row & 1) << 2 | (parted & 2) | row >> 1;
}

/// Whether something of that alpha shows on a pixel that can only be covered or not.
constexpr bool dither_covers(int alpha, int rank, bool dither) {
    return dither ? rank < (alpha * dither_levels + 127) / 255 : alpha >= 128;
}

/// Ignores alpha, and remembers recent answers. Threads can share one.
class PaletteMatcher {
public:
    /// `lighter` goes on the pixels whose rank is below `sixteenths`, and `darker` on the rest.
    struct Mixture {
        std::uint8_t darker = 0;
        std::uint8_t lighter = 0;
        std::uint8_t sixteenths = 0;
    };

    explicit PaletteMatcher(std::vector<Color> colors);

    const std::vector<Color>& colors() const { return colors_; }
    /// Of equally near entries, the first.
    std::uint8_t nearest(Color color) const;
    /// The nearest entry, and whichever other best makes up the difference.
    Mixture mixture(Color color) const;
    /// One of those two, for a pixel of that rank; or without `dither`, the nearest.
    std::uint8_t entry_for(Color color, int rank, bool dither) const {
        if (!dither) {
            return nearest(color);
        }
        const Mixture found = mixture(color);
        return rank < found.sixteenths ? found.lighter : found.darker;
    }

private:
    enum class Question : std::uint8_t { nearest = 1, mixture };

    template <class Find>
    std::uint32_t recall(Question question, Color color, const Find& find) const;
    Mixture find_mixture(Color color, std::size_t nearest) const;

    std::vector<Color> colors_;
    mutable std::vector<std::atomic<std::uint64_t>> answers_; // Each with its question and colour above it.
};

} // namespace motes::detail
