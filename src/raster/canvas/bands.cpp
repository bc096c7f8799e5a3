#include "raster/canvas/bands.hpp"

namespace motes::detail {

// It is judged from a few marks of each batch. A poor guess costs only time.
DrawCost cost_of(std::span<const Batch> batches, float zoom) {
    constexpr std::size_t most_samples = 16;
    DrawCost cost;
    for (const Batch& batch : batches) {
        const std::size_t samples = std::min(batch.size(), most_samples);
        double sum = 0;
        for (std::size_t n = 0; n < samples; ++n) {
            const Mark mark = batch[n * batch.size() / samples];
            const double length = std::abs(mark.position.x - mark.tail.x) + std::abs(mark.position.y - mark.tail.y);
            const double rows = (batch.tail_x.empty() ? mark.height : std::min(length, 1000.0)) * zoom;
            sum += rows * (1.5 + mark.width * zoom * (!batch.sprite ? 0.1 : mark.rotation == 0 ? 0.5 : 3));
        }
        const auto marks = static_cast<double>(batch.size());
        cost.in_all += sum * marks / std::max(static_cast<double>(samples), 1.0);
        cost.in_each_band += 300 + marks * (batch.kind == MarkKind::ribbons ? 10 : 0.4);
    }
    return cost;
}

DrawCost cost_of(const Cells& pixels) {
    return {static_cast<double>((pixels.right - pixels.left) * (pixels.bottom - pixels.top)) / 2, 300};
}

std::size_t count_bands(const Surface& surface, const DrawCost& cost, bool has_threads) {
    constexpr double least_labour = 20000; // Enough to repay waking a thread.
    constexpr double fewest_rows = 8;
    constexpr double cached_pixels = 131072;
    if (surface.clip.empty()) {
        return 0;
    }
    const auto rows = static_cast<double>(surface.clip.bottom - surface.clip.top);
    const auto affordable = [&](double waste) {
        return std::min(cost.in_all / std::max(cost.in_each_band / waste, least_labour), rows / fewest_rows);
    };
    // The first few threads are worth some waste. The cache, and any more threads, are worth very little.
    const double pixels = rows * static_cast<double>(surface.clip.right - surface.clip.left);
    const double count = has_threads ? std::clamp(affordable(0.03), std::min(affordable(0.3), 8.0), double{most_chunks})
                                     : std::min(affordable(0.03), pixels / cached_pixels);
    return std::bit_floor(static_cast<std::size_t>(std::max(count, 1.0)));
}

} // namespace motes::detail
