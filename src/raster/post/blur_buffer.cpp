#include "raster/post/blur_buffer.hpp"

namespace motes::detail {
namespace {

std::size_t width_of(const Cells& cells) {
    return static_cast<std::size_t>(cells.right - cells.left);
}

// Weights of 1 2 1 that lie `gap` apart, across and then down. Past the edge, the edge is repeated.
void smooth_plane(const BlurKernels& kernels, BlurBuffer& buffer, int plane, std::int64_t gap, Level* spare) {
    const Cells& area = buffer.stored;
    const std::size_t width = width_of(area);
    const auto across = [&](std::int64_t y) {
        return spare + static_cast<std::size_t>(std::clamp(y, area.top, area.bottom - 1) - area.top) * buffer.stride;
    };
    Level* const line = across(area.bottom - 1) + buffer.stride;
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        const Level* const row = buffer.at(plane, area.left, y);
        std::fill_n(std::copy_n(row, width, std::fill_n(line, gap, row[0])), gap, row[width - 1]);
        kernels.smooth(across(y), line, line + gap, line + 2 * gap, width);
    }
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
        kernels.smooth(buffer.at(plane, area.left, y), across(y - gap), across(y), across(y + gap), width);
    }
}

// No channel is more than alpha, so that alone says what is left.
Cells used_part(const BlurKernels& kernels, const BlurBuffer& buffer, int alpha) {
    Cells used;
    const std::int64_t left = buffer.stored.left;
    for (std::int64_t y = buffer.stored.top; y < buffer.stored.bottom; ++y) {
        const auto [first, end] = kernels.used(buffer.at(alpha, left, y), width_of(buffer.stored));
        used = used.joined({left + static_cast<std::int64_t>(first), y, left + static_cast<std::int64_t>(end), y + 1});
    }
    return used.empty() ? Cells{} : used;
}

std::size_t plane_size(const BlurBuffer& buffer) {
    return buffer.stride * static_cast<std::size_t>(buffer.stored.bottom - buffer.stored.top);
}

bool store_zeros(BlurBuffer& buffer, const Cells& area, int planes) {
    buffer.stored = area;
    buffer.stride = round_up(width_of(area), level_padding) + level_padding;
    if (!buffer.levels.resize(plane_size(buffer) * static_cast<std::size_t>(planes))) {
        return false;
    }
    std::fill(buffer.levels.begin(), buffer.levels.end(), 0);
    return true;
}

} // namespace

bool step_blur(const BlurStep& step, const BlurBuffer& past, BlurBuffer& next, Array<Level>& spare) {
    const Cells kept = moved(past.used, step.drift[0], step.drift[1]).within(step.view);
    const Cells all = kept.joined(step.drawn);
    next.used = {};
    if (all.empty()) {
        return true;
    }
    const int radius = step.radius;
    const Cells reach = {all.left - radius, all.top - radius, all.right + radius, all.bottom + radius};
    if (!store_zeros(next, reach.within(step.view), step.planes) ||
        !spare.resize(plane_size(next) + next.stride + 2 * static_cast<std::size_t>(radius))) {
        return false;
    }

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
    next.used = used_part(step.kernels, next, step.planes - 1);
    return true;
}

bool rescale_blur(const BlurStep& step, double factor, BlurBuffer& buffer) {
    const Cells old = std::exchange(buffer.used, {});
    const auto edge = [&](std::int64_t at) {
        return static_cast<std::int64_t>(std::floor(static_cast<double>(at) * factor + 0.5));
    };
    const auto source = [&](std::int64_t at, std::int64_t first, std::int64_t end) {
        return std::clamp(static_cast<std::int64_t>(std::floor((static_cast<double>(at) + 0.5) / factor)), first,
                          end - 1);
    };
    const Cells area = Cells{edge(old.left), edge(old.top), edge(old.right), edge(old.bottom)}.within(step.view);
    BlurBuffer scaled = {.used = area};
    if (area.empty() || !store_zeros(scaled, area, step.planes)) {
        return area.empty();
    }
    for (int plane = 0; plane < step.planes; ++plane) {
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            const Level* const row = buffer.at(plane, old.left, source(y, old.top, old.bottom));
            for (std::int64_t x = area.left; x < area.right; ++x) {
                *scaled.at(plane, x, y) = row[source(x, old.left, old.right) - old.left];
            }
        }
    }
    buffer = std::move(scaled);
    return true;
}

} // namespace motes::detail
