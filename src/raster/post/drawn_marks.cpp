#include "raster/post/drawn_marks.hpp"

#include "base/mark_bits.hpp"
#include "raster/canvas/draw_batch.hpp"

namespace motes::detail {
namespace {

struct Box {
    float left, top, right, bottom;
};

// Calls `visit(box)` with one that holds each mark, as far as that is inside `clip`. Both are in texels from the shift.
template <class Visit>
void for_each_box(std::span<const Batch> batches, const TexelGrid& grid, const Box& clip, const Visit& visit) {
    for (const Batch& batch : batches) {
        const bool is_ribbon = batch.kind == MarkKind::ribbons;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Box box = {batch.x[i], batch.y[i], batch.x[i], batch.y[i]};
            const auto hold = [&](float x, float y) {
                box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), std::max(box.bottom, y)};
            };
            if (!batch.tail_x.empty()) {
                hold(batch.tail_x[i], batch.tail_y[i]);
            }
            if (is_ribbon && i > 0 && (batch.detail[i] & mirror_bit) == 0) {
                hold(batch.x[i - 1], batch.y[i - 1]);
                hold(batch.tail_x[i - 1], batch.tail_y[i - 1]);
            }
            const bool is_upright = batch.kind != MarkKind::streaks && (batch.detail[i] & low_field) == 0;
            const auto wide = static_cast<float>(batch.extent[i] & low_field);
            const auto tall = static_cast<float>(batch.extent[i] >> 16U);
            // The margin is for rounding to the world's pixels, and to texels.
            const auto reach = [&](float side) {
                const float across = is_ribbon ? 0 : is_upright ? side : 1.42F * std::max(wide, tall);
                return (across * (extent_unit / 2) + 1) * grid.scale + 1;
            };
            box = {std::max(grid.origin.x + box.left * grid.scale - reach(wide), clip.left),
                   std::max(grid.origin.y + box.top * grid.scale - reach(tall), clip.top),
                   std::min(grid.origin.x + box.right * grid.scale + reach(wide), clip.right),
                   std::min(grid.origin.y + box.bottom * grid.scale + reach(tall), clip.bottom)};
            if (box.left < box.right && box.top < box.bottom) {
                visit(box);
            }
        }
    }
}

} // namespace

// The marks are first entered in a coarse table, so that the cost of joining them up does not grow with their number.
void DrawnMarks::find_areas(std::span<const Batch> batches, const TexelGrid& grid) {
    constexpr std::int64_t most_cells_across = 128;
    const Cells own_clip = moved(grid.clip, -grid.shift[0], -grid.shift[1]);
    const auto edge = [](std::int64_t texel) { return static_cast<float>(texel); };
    const Box clip = {edge(own_clip.left), edge(own_clip.top), edge(own_clip.right), edge(own_clip.bottom)};
    Box all = {clip.right, clip.bottom, clip.left, clip.top};
    for_each_box(batches, grid, clip, [&](const Box& box) {
        all = {std::min(all.left, box.left), std::min(all.top, box.top), std::max(all.right, box.right),
               std::max(all.bottom, box.bottom)};
    });
    areas_.clear();
    if (all.left >= all.right) {
        return;
    }
    const auto whole = [](float texels) { return static_cast<std::int64_t>(texels); };
    const Cells held = {whole(std::floor(all.left)), whole(std::floor(all.top)), whole(std::ceil(all.right)),
                        whole(std::ceil(all.bottom))};
    const auto longest = static_cast<std::int64_t>(std::max(width_of(held), height_of(held)));
    const auto cell = static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>(std::max<std::int64_t>(longest / most_cells_across, 8))));
    const std::int64_t columns = (held.right - held.left) / cell + 1;
    const std::int64_t rows = (held.bottom - held.top) / cell + 1;
    is_touched_.assign(static_cast<std::size_t>(columns * rows), 0);
    for_each_box(batches, grid, clip, [&, per_texel = 1 / edge(cell), table = is_touched_.data()](const Box& box) {
        const std::int64_t first = whole((box.left - edge(held.left)) * per_texel);
        const std::int64_t last = whole((box.right - edge(held.left)) * per_texel);
        for (std::int64_t row = whole((box.top - edge(held.top)) * per_texel);
             row <= whole((box.bottom - edge(held.top)) * per_texel); ++row) {
            std::fill(table + row * columns + first, table + row * columns + last + 1, 1);
        }
    });
    for (std::int64_t row = 0; row < rows; ++row) {
        const auto start = is_touched_.begin() + row * columns;
        for (auto first = std::find(start, start + columns, 1); first != start + columns;) {
            const auto end = std::find(first, start + columns, 0);
            const Cells run = {(first - start) * cell, row * cell, (end - start) * cell, (row + 1) * cell};
            areas_.add(moved(moved(run, held.left, held.top).within(held), grid.shift[0], grid.shift[1]));
            first = std::find(end, start + columns, 1);
        }
    }
}

bool DrawnMarks::draw(std::span<const Batch> batches, const TexelGrid& grid) {
    find_areas(batches, grid);
    patches_.clear();
    std::uint64_t size = 0;
    for (const Cells& area : areas_.boxes()) {
        size += std::uint64_t{1} * width_of(area) * height_of(area);
    }
    if (size > SIZE_MAX / 8 || !pixels_.resize(static_cast<std::size_t>(size))) {
        return false;
    }
    std::fill(pixels_.begin(), pixels_.end(), Color{0, 0, 0, 0});
    Color* next = pixels_.data();
    for (const Cells& area : areas_.boxes()) {
        patches_.push_back({area, std::exchange(next, next + width_of(area) * height_of(area))});
        Surface surface = {.width = static_cast<int>(width_of(area)),
                           .height = static_cast<int>(height_of(area)),
                           .pixels = reinterpret_cast<std::uint8_t*>(patches_.back().pixels),
                           .pitch = static_cast<std::ptrdiff_t>(sizeof(Color) * width_of(area)),
                           .clip = moved(area, -area.left, -area.top),
                           .target = grid.target};
        const Vec2 corner = {static_cast<float>(area.left - grid.shift[0]),
                             static_cast<float>(area.top - grid.shift[1])};
        for (const Batch& batch : batches) {
            draw_batch(surface, batch, grid.origin - corner, grid.scale);
        }
    }
    return true;
}

void DrawnMarks::cover(const BlurKernels& kernels, const Islands& islands, int planes) const {
    for (const Patch& patch : patches_) {
        const Island& island = islands.holding(patch.area);
        for (int plane = 0; plane < planes; ++plane) {
            for (std::int64_t y = patch.area.top; y < patch.area.bottom; ++y) {
                kernels.cover(island.at(plane, patch.area.left, y), patch.row(y), width_of(patch.area),
                              plane + 4 - planes);
            }
        }
    }
}

} // namespace motes::detail
