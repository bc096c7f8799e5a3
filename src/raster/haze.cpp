#include "raster/haze.hpp"

namespace motes::detail {
namespace {

std::size_t width_of(const Cells& cells) {
    return static_cast<std::size_t>(cells.right - cells.left);
}

// Weights of 1 2 1 that lie `gap` apart, across and then down. Past the edge, the edge is repeated.
void smooth_plane(const BlurKernels& kernels, Haze& haze, int plane, std::int64_t gap, Level* spare) {
    const Cells& area = haze.stored;
    const std::size_t width = width_of(area);
    const auto across = [&](std::int64_t y) {
        return spare + static_cast<std::size_t>(std::clamp(y, area.top, area.bottom - 1) - area.top) * haze.stride;
    };
    Level* const line = across(area.bottom - 1) + haze.stride;
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        const Level* const row = haze.at(plane, area.left, y);
        std::fill_n(std::copy_n(row, width, std::fill_n(line, gap, row[0])), gap, row[width - 1]);
        kernels.smooth(across(y), line, line + gap, line + 2 * gap, width);
    }
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        kernels.smooth(haze.at(plane, area.left, y), across(y - gap), across(y), across(y + gap), width);
    }
}

// No channel is more than alpha, so that alone says what is left.
Cells used_part(const Haze& haze, int alpha) {
    Cells used;
    const std::size_t width = width_of(haze.stored);
    for (std::int64_t y = haze.stored.top; y < haze.stored.bottom; ++y) {
        const Level* const row = haze.at(alpha, haze.stored.left, y);
        const Level* const first = std::find_if(row, row + width, [](Level level) { return level > 0; });
        const Level* end = row + width;
        while (end > first && end[-1] == 0) {
            --end;
        }
        used = used.joined({haze.stored.left + (first - row), y, haze.stored.left + (end - row), y + 1});
    }
    return used.empty() ? Cells{} : used;
}

} // namespace

bool step_haze(const HazeStep& step, const Haze& past, Haze& next, Array<Level>& spare) {
    const Cells kept = moved(past.used, step.drift[0], step.drift[1]).within(step.view);
    const Cells all = kept.joined(step.drawn);
    next.used = {};
    if (all.empty()) {
        return true;
    }
    const int radius = step.radius;
    next.stored = Cells{all.left - radius, all.top - radius, all.right + radius, all.bottom + radius}.within(step.view);
    next.stride = round_up(width_of(next.stored), level_padding) + level_padding;
    const std::size_t plane_size = next.stride * static_cast<std::size_t>(next.stored.bottom - next.stored.top);
    if (!next.levels.resize(plane_size * static_cast<std::size_t>(step.planes)) ||
        !spare.resize(plane_size + next.stride + 2 * static_cast<std::size_t>(radius))) {
        return false;
    }
    std::fill(next.levels.begin(), next.levels.end(), 0);

    for (int plane = 0; plane < step.planes; ++plane) {
        for (std::int64_t y = kept.top; y < kept.bottom && !kept.empty(); ++y) {
            Level* const row = next.at(plane, kept.left, y);
            step.kernels.fade(row, past.at(plane, kept.left - step.drift[0], y - step.drift[1]), width_of(kept),
                              step.fade);
            std::fill_n(row + width_of(kept), level_padding, 0);
        }
        for (std::int64_t y = step.drawn.top; y < step.drawn.bottom && !step.drawn.empty(); ++y) {
            const Color* const row = step.particles + static_cast<std::size_t>(y - step.view.top) * width_of(step.view);
            step.kernels.cover(next.at(plane, step.drawn.left, y), row + (step.drawn.left - step.view.left),
                               width_of(step.drawn), plane + 4 - step.planes);
        }
        // Gaps of 1, 2, 4 and so on make a tent of any width in few passes.
        for (int left = radius, gap = 1; left > 0; left -= gap, gap *= 2) {
            smooth_plane(step.kernels, next, plane, std::min(gap, left), spare.data());
        }
    }
    next.used = used_part(next, step.planes - 1);
    return true;
}

} // namespace motes::detail
