#include "draw/tiles.hpp"

#include "base/hash.hpp"

#include <cstring>

namespace motes::detail {
namespace {

// The copies along one axis: [first, first + count).
struct Copies {
    double first = 0;
    std::size_t count = 0;
};

Copies copies_in_view(double head, double tail, double reach, double size, double sees) {
    const double low = std::min(head, tail) - reach;
    const double high = std::max(head, tail) + reach;
    if (size == 0) {
        return {0, high >= -sees && low <= sees ? 1U : 0U};
    }
    const double first = std::ceil((-sees - high) / size);
    const double count = std::floor((sees - low) / size) - first + 1;
    return {first, static_cast<std::size_t>(std::clamp(count, 0.0, double{most_tiled_marks}))};
}

bool make_room(ColumnStore& tiles, std::size_t used, std::size_t needed) {
    if (needed + max_lanes <= tiles.capacity()) {
        return true;
    }
    ColumnStore larger;
    if (!larger.reset(mark_columns_with_tails, needed + needed / 2 + max_lanes)) {
        return false;
    }
    larger.copy(0, tiles, 0, used);
    tiles = std::move(larger);
    return true;
}

} // namespace

std::size_t repeat_marks(ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling,
                         ColumnStore& tiles, std::size_t used) {
    const float* const x = column_of(marks, MarkColumn::x);
    const float* const y = column_of(marks, MarkColumn::y);
    const float* const tail_x = tiling.has_tails ? column_of(marks, MarkColumn::tail_x) : x;
    const float* const tail_y = tiling.has_tails ? column_of(marks, MarkColumn::tail_y) : y;

    for (std::size_t i = first; i < first + count; ++i) {
        const auto extent = bit_copy<std::uint32_t>(column_of(marks, MarkColumn::extent)[i]);
        const double reach = ((extent & 0xFFFFU) + (extent >> 16U)) * (extent_unit / 2.0);
        const Copies across = copies_in_view(x[i], tail_x[i], reach, tiling.size.x, tiling.sees.x);
        const Copies down = copies_in_view(y[i], tail_y[i], reach, tiling.size.y, tiling.sees.y);
        const std::uint64_t needed = used + std::uint64_t{across.count} * down.count;
        if (needed > most_tiled_marks || !make_room(tiles, used, static_cast<std::size_t>(needed))) {
            break;
        }
        for (std::size_t row = 0; row < down.count; ++row) {
            const double dy = (down.first + static_cast<double>(row)) * tiling.size.y;
            for (std::size_t n = 0; n < across.count; ++n, ++used) {
                const double dx = (across.first + static_cast<double>(n)) * tiling.size.x;
                column_of(tiles, MarkColumn::x)[used] = static_cast<float>(x[i] + dx);
                column_of(tiles, MarkColumn::y)[used] = static_cast<float>(y[i] + dy);
                column_of(tiles, MarkColumn::tail_x)[used] = static_cast<float>(tail_x[i] + dx);
                column_of(tiles, MarkColumn::tail_y)[used] = static_cast<float>(tail_y[i] + dy);
                for (const MarkColumn column : {MarkColumn::extent, MarkColumn::detail, MarkColumn::color}) {
                    std::memcpy(column_of(tiles, column) + used, column_of(marks, column) + i, sizeof(float));
                }
            }
        }
    }
    return used;
}

} // namespace motes::detail
