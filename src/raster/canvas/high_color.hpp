// 16-bit pixels. Rounding to them after each mark would lose every faint one, so they are widened to four bytes, drawn
// on as any others, and narrowed again.
#pragma once

#include "raster/canvas/surface.hpp"

namespace motes::detail {

/// Between a pixel and its channels, lowest first. Widening repeats the top bits, and narrowing drops the low ones.
constexpr Color widen(std::uint16_t pixel) {
    const auto channel = [&](unsigned shift, unsigned bits) {
        const unsigned top = (pixel >> shift << (8 - bits)) & 0xFFU;
        return static_cast<std::uint8_t>(top | top >> bits);
    };
    return {channel(0, 5), channel(5, 6), channel(11, 5)};
}
constexpr std::uint16_t narrow(Color channels) {
    return static_cast<std::uint16_t>(channels.r / 8 | channels.g / 4 << 5 | channels.b / 8 << 11);
}

/// Copies what is in the clip to the same places in `spare`, which has four bytes for each of the Surface's pixels.
/// Returns the Surface of that copy.
Surface widen(const Surface& surface, std::uint8_t* spare);
/// Copies it back. A pixel that nothing has been drawn on stays as it was, even if it dithers.
void narrow(const Surface& wide, const Surface& surface, bool dithers);

/// Holds every target pixel that some of the list's batches can touch. It is the whole clip if there are many marks.
Cells pixels_touched(const DrawList& list, std::span<const Batch> batches, const Cells& clip);

} // namespace motes::detail
