// A ribbon's sprite is reduced only across it. Along it, a level's margins would show between the tiles.
#include "draw/ribbon_levels.hpp"

#include "base/color.hpp"

#include <cmath>

namespace motes::detail {
namespace {

int level_across(const Levels& levels, float pixels) {
    const float texels = std::max(pixels, Levels::fewest_pixels) * Levels::most_texels - Levels::spared_texels;
    if (pixels >= Levels::fewest_pixels && texels >= static_cast<float>(levels.frame.height)) {
        return 0;
    }
    return std::clamp(levels.count_y + 1 - std::ilogb(texels), 1, levels.count_y);
}

} // namespace

bool choose_ribbon_levels(const Levels& levels, float zoom, ColumnStore& marks, std::size_t first, std::size_t count) {
    float* const xs = column_of(marks, MarkColumn::x);
    float* const ys = column_of(marks, MarkColumn::y);
    float* const tail_xs = column_of(marks, MarkColumn::tail_x);
    float* const tail_ys = column_of(marks, MarkColumn::tail_y);
    std::uint32_t* const colors = words_of(marks, MarkColumn::color);
    std::uint32_t* const extents = words_of(marks, MarkColumn::extent);
    const std::uint32_t* const details = words_of(marks, MarkColumn::detail);
    const auto rung_at = [&](std::size_t i) { return Vec2{tail_xs[i] - xs[i], tail_ys[i] - ys[i]}; };
    bool is_reduced = false;
    for (std::size_t end = first; end < first + count;) {
        const std::size_t start = end;
        float widest_squared = 0;
        do {
            const Vec2 rung = rung_at(end++);
            widest_squared = std::max(widest_squared, rung.x * rung.x + rung.y * rung.y);
        } while (end < first + count && (details[end] & mirror_bit) == 0);

        const float pixels = std::sqrt(widest_squared) * zoom;
        const int level = pixels > 0 ? level_across(levels, pixels) : 0;
        if (level == 0) {
            continue;
        }
        is_reduced = true;
        const float share = std::clamp(pixels / Levels::fewest_pixels, 1 / 256.0F, 1.0F);
        const float growth = (1 + std::ldexp(1.0F, level - levels.count_y)) / share; // It takes in the margins.
        for (std::size_t i = start; i < end; ++i) {
            const Vec2 more = rung_at(i) * ((growth - 1) / 2);
            xs[i] -= more.x;
            ys[i] -= more.y;
            tail_xs[i] += more.x;
            tail_ys[i] += more.y;
            const float width = std::floor(static_cast<float>(extents[i] & low_field) * growth + 0.5F);
            extents[i] = (extents[i] & ~low_field) | std::min(static_cast<std::uint32_t>(width), low_field);
            colors[i] = share < 1 ? mixed_bits(0, colors[i], share) : colors[i];
            words_of(marks, MarkColumn::frame)[i] += static_cast<std::uint32_t>(level) * levels.stride_y;
        }
    }
    return is_reduced;
}

} // namespace motes::detail
