// Cutting a Surface into bands of rows. Each band draws all that touches it, in order, so they change no pixel. They
// can go to different threads, and each is small enough to stay in cache while it is drawn.
#pragma once

#include "base/tasks.hpp"
#include "raster/canvas/blender.hpp"

namespace motes::detail {

/// A rough guess at the nanoseconds that some drawing takes.
struct DrawCost {
    double in_all = 0;
    double in_each_band = 0; ///< For passing over what lies elsewhere.
};

DrawCost cost_of(std::span<const Batch> batches, float zoom);
/// Of blending a picture onto those pixels.
DrawCost cost_of(const Cells& pixels);

std::size_t count_bands(const Surface& surface, const DrawCost& cost, bool has_threads);

/// Calls `draw(band)` for each, and settles what that has mixed.
template <class Draw>
void for_each_band(const Surface& surface, const ParallelFor& parallel_for, const DrawCost& cost, const Draw& draw) {
    const std::size_t count = count_bands(surface, cost, parallel_for != nullptr);
    for_each_chunk(parallel_for, count, [&](std::size_t number) {
        const auto edge = [&, rows = static_cast<std::size_t>(surface.clip.bottom - surface.clip.top)](std::size_t n) {
            return surface.clip.top + static_cast<std::int64_t>(n * rows / count);
        };
        Surface band = surface;
        band.clip.top = edge(number);
        band.clip.bottom = edge(number + 1);
        draw(band);
        settle_mixtures(band);
    });
}

} // namespace motes::detail
