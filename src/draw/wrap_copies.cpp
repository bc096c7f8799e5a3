#include "draw/wrap_copies.hpp"

#include "base/hash.hpp"
#include "base/limits.hpp"

#include <cmath>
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
    return {first, static_cast<std::size_t>(std::clamp(count, 0.0, double{ExtraMarks::most}))};
}

} // namespace

Coverage::Coverage(int width, int height, float zoom)
    : view_(static_cast<double>(width) * height), zoom_(zoom), left_(limits::tile_overdraw * std::max(view_, 65536.0)) {
}

bool Coverage::add(double count, double length, double breadth, bool is_quad) {
    // A circle or a thin streak is traced in world pixels, however small it is on the target.
    left_ -=
        count * (std::min(length * breadth * zoom_ * zoom_, view_) + std::min(length * (is_quad ? zoom_ : 1), view_));
    return left_ >= 0;
}

void repeat_marks(ColumnStore& marks, std::size_t first, std::size_t count, const Tiling& tiling, Coverage& coverage,
                  ExtraMarks& copies) {
    ColumnStore& tiles = copies.columns;
    std::size_t& used = copies.used;
    const float* const x = column_of(marks, MarkColumn::x);
    const float* const y = column_of(marks, MarkColumn::y);
    const float* const tail_x = tiling.has_tails ? column_of(marks, MarkColumn::tail_x) : x;
    const float* const tail_y = tiling.has_tails ? column_of(marks, MarkColumn::tail_y) : y;

    for (std::size_t i = first; i < first + count; ++i) {
        const auto extent = bit_copy<std::uint32_t>(column_of(marks, MarkColumn::extent)[i]);
        const double width = (extent & low_field) * double{extent_unit};
        const double height = (extent >> 16U) * double{extent_unit};
        const double reach = (width + height) / 2;
        const double length = width + std::abs(tail_x[i] - x[i]) + std::abs(tail_y[i] - y[i]);
        const Copies across = copies_in_view(x[i], tail_x[i], reach, tiling.size.x, tiling.sees.x);
        const Copies down = copies_in_view(y[i], tail_y[i], reach, tiling.size.y, tiling.sees.y);
        const std::uint64_t total = std::uint64_t{across.count} * down.count;
        if (!coverage.add(static_cast<double>(total), length, height, tiling.is_quad) || !copies.make_room(total)) {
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
                if (tiling.has_frames) {
                    std::memcpy(column_of(tiles, MarkColumn::frame) + used, column_of(marks, MarkColumn::frame) + i,
                                sizeof(float));
                }
            }
        }
    }
}

} // namespace motes::detail
