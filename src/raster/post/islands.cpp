#include "raster/post/islands.hpp"

#include <cassert>

namespace motes::detail {

void Clusters::add(Cells box) {
    constexpr std::size_t most = 512;
    if (!box.empty()) {
        absorb(box);
    }
    while (boxes_.size() > most) {
        gap_ *= 2;
        for (const Cells& old : std::exchange(boxes_, {})) {
            absorb(old);
        }
    }
}

// As it grows, it may come to touch one that it did not.
void Clusters::absorb(Cells box) {
    for (std::size_t before = SIZE_MAX; std::exchange(before, boxes_.size()) != boxes_.size();) {
        std::erase_if(boxes_, [&](const Cells& other) {
            const bool touches = !grown(box, gap_).within(other).empty();
            box = touches ? box.joined(other) : box;
            return touches;
        });
    }
    boxes_.push_back(box);
}

void Clusters::clear() {
    boxes_.clear();
    gap_ = 1;
}

bool Islands::reset(std::span<const Cells> boxes, int planes) {
    const auto stride_of = [](const Cells& box) { return round_up(width_of(box), level_padding) + level_padding; };
    const auto size_of = [&](const Cells& box) { return std::uint64_t{1} * stride_of(box) * height_of(box) * planes; };
    std::uint64_t size = 0;
    for (const Cells& box : boxes) {
        size += size_of(box);
    }
    islands_.clear();
    planes_ = planes;
    if (size > SIZE_MAX / 4 || !levels_.resize(static_cast<std::size_t>(size))) {
        return false;
    }
    std::fill(levels_.begin(), levels_.end(), 0);
    Level* next = levels_.data();
    for (const Cells& box : boxes) {
        islands_.push_back({box, stride_of(box), std::exchange(next, next + size_of(box))});
    }
    return true;
}

bool Islands::copy_from(const Islands& other) {
    std::vector<Cells> boxes;
    for (const Island& island : other.islands_) {
        boxes.push_back(island.area);
    }
    const bool has_room = reset(boxes, other.planes_);
    std::copy_n(other.levels_.begin(), has_room ? levels_.size() : 0, levels_.begin());
    return has_room;
}

const Island& Islands::holding(const Cells& box) const {
    const auto found = std::find_if(islands_.begin(), islands_.end(),
                                    [&](const Island& island) { return !island.area.within(box).empty(); });
    assert(found != islands_.end());
    return *found;
}

// Weights of 1 2 1 that lie 1, 2, 4 and so on apart make a tent of any width in few passes.
bool smooth(const BlurKernels& kernels, const Island& island, int plane, int radius, Array<Level>& spare) {
    const Cells& area = island.area;
    const std::size_t width = width_of(area);
    if (!spare.resize((height_of(area) + 1) * island.stride + 2 * static_cast<std::size_t>(radius))) {
        return false;
    }
    const auto across = [&](std::int64_t y) {
        return spare.data() +
               static_cast<std::size_t>(std::clamp(y, area.top, area.bottom - 1) - area.top) * island.stride;
    };
    Level* const line = across(area.bottom - 1) + island.stride;
    for (std::int64_t left = radius, step = 1; left > 0; left -= step, step *= 2) {
        const std::int64_t gap = std::min(step, left);
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            const Level* const row = island.at(plane, area.left, y);
            std::fill_n(std::copy_n(row, width, std::fill_n(line, gap, row[0])), gap, row[width - 1]);
            kernels.smooth(across(y), line, line + gap, line + 2 * gap, width);
        }
        for (std::int64_t y = area.top; y < area.bottom; ++y) {
            kernels.smooth(island.at(plane, area.left, y), across(y - gap), across(y), across(y + gap), width);
        }
    }
    return true;
}

} // namespace motes::detail
