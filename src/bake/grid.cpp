#include "bake/grid.hpp"

#include "bake/animation.hpp"
#include "bake/layout.hpp"

#include <algorithm>
#include <cmath>

namespace motes::detail::baking {
namespace {

// A clip's frame, in pixels from its anchor.
struct Spread {
    std::int64_t left, top, right, bottom;
};

Spread about_anchor(const SheetClip& clip) {
    const auto left = -static_cast<std::int64_t>(std::floor(clip.anchor.x));
    const auto top = -static_cast<std::int64_t>(std::floor(clip.anchor.y));
    return {left, top, left + clip.width, top + clip.height};
}

struct Grid {
    std::int64_t cell_width, cell_height, padding, frames;

    std::int64_t rows(std::int64_t columns) const { return (frames + columns - 1) / columns; }
    std::int64_t width(std::int64_t columns) const { return columns * (cell_width + padding) - padding; }
    std::int64_t height(std::int64_t columns) const { return rows(columns) * (cell_height + padding) - padding; }

    // The squarest that fits, or if none does, the squarest.
    std::int64_t choose_columns(const SheetDef& def) const {
        const std::int64_t most = (def.max_size.width + padding) / (cell_width + padding);
        if (def.columns > 0 || (def.exact_size && most > 0)) {
            return def.columns > 0 ? def.columns : most;
        }
        const auto cost = [&](std::int64_t columns) {
            return std::tuple(columns > most || height(columns) > def.max_size.height,
                              std::max(width(columns), height(columns)), rows(columns) * columns);
        };
        std::int64_t best = 1;
        for (std::int64_t columns = 2; columns <= frames; ++columns) {
            best = cost(columns) <= cost(best) ? columns : best;
        }
        return best;
    }
};

} // namespace

Diagnostics lay_out_grid(std::span<const Animation> animations, const SheetDef& def, SpriteSheet& sheet) {
    Spread cell = about_anchor(clip_of(animations.front()));
    std::int64_t frames = 0;
    for (const Animation& animation : animations) {
        const Spread own = about_anchor(clip_of(animation));
        cell = {std::min(cell.left, own.left), std::min(cell.top, own.top), std::max(cell.right, own.right),
                std::max(cell.bottom, own.bottom)};
        frames += animation.frame_count;
    }
    const auto [across, down] = std::pair(cell.right - cell.left, cell.bottom - cell.top);
    const Grid grid = {def.cell ? def.cell->width : across, def.cell ? def.cell->height : down, def.padding.value_or(0),
                       frames};
    const std::int64_t columns = grid.choose_columns(def);
    if (grid.width(columns) > def.max_size.width || grid.height(columns) > def.max_size.height) {
        return too_large(std::to_string(frames) + " frames of " + size_text(grid.cell_width, grid.cell_height) +
                             " take " + size_text(grid.width(columns), grid.height(columns)),
                         def);
    }
    make_image(sheet, static_cast<int>(grid.width(columns)), static_cast<int>(grid.height(columns)), def);

    std::int64_t place = 0;
    for (const Animation& animation : animations) {
        SheetClip& clip = sheet.clips.emplace_back(clip_of(animation));
        if (clip.width > grid.cell_width || clip.height > grid.cell_height) {
            return {{Problem::too_large, "frames of " + size_text(clip.width, clip.height) + " do not fit cells of " +
                                             size_text(grid.cell_width, grid.cell_height)}};
        }
        // Centred by its anchor, but then pushed inside the cell.
        const auto offset = [](std::int64_t lined_up, std::int64_t all, std::int64_t room, int own) {
            return static_cast<int>(std::clamp<std::int64_t>(lined_up + (room - all) / 2, 0, room - own));
        };
        const int left = offset(about_anchor(clip).left - cell.left, across, grid.cell_width, clip.width);
        const int top = offset(about_anchor(clip).top - cell.top, down, grid.cell_height, clip.height);
        clip.width = static_cast<int>(grid.cell_width);
        clip.height = static_cast<int>(grid.cell_height);
        clip.anchor = {clip.anchor.x + static_cast<float>(left), clip.anchor.y + static_cast<float>(top)};
        Diagnostics errors = for_each_frame(animation, [&](const Image& frame) {
            const auto x = static_cast<int>(place % columns * (grid.cell_width + grid.padding));
            const auto y = static_cast<int>(place / columns * (grid.cell_height + grid.padding));
            for (int row = y; row < y + clip.height; ++row) {
                std::fill_n(&sheet.image.pixels[index_of(sheet.image, x, row)], clip.width, animation.background);
            }
            paste(enlarge(frame, animation.scale), sheet.image, x + left, y + top);
            clip.frames.push_back({{x, y, clip.width, clip.height}});
            place += 1;
            return true;
        });
        if (!errors.empty()) {
            return errors;
        }
    }
    return {};
}

} // namespace motes::detail::baking
