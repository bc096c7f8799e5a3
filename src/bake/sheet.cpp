// make_sheet: checks its arguments, chooses the layout, and finishes the image.
#include "bake/animation.hpp"
#include "bake/atlas.hpp"
#include "bake/color_table.hpp"
#include "bake/grid.hpp"
#include "base/exact.hpp"
#include "base/guard.hpp"

#include <algorithm>

namespace motes {
namespace detail::baking {
namespace {

constexpr int widest_padding = 256;

Diagnostics check_sheet(std::span<const Animation> animations, const SheetDef& def) {
    const Size cell = def.cell.value_or(Size{1, 1});
    for (const int number :
         {def.max_size.width, def.max_size.height, cell.width, cell.height, def.columns == 0 ? 1 : def.columns}) {
        if (!in_range(number, 1, limits::canvas_side)) {
            return {{Problem::out_of_range, "a sheet's sides, cells and columns must be from 1 to " +
                                                std::to_string(limits::canvas_side) + ", not " +
                                                std::to_string(number)}};
        }
    }
    if (!in_range(def.padding.value_or(0), 0, widest_padding)) {
        return {{Problem::out_of_range, "a sheet's padding must be from 0 to " + std::to_string(widest_padding)}};
    }
    Diagnostics errors = {{Problem::missing_key, "a sheet needs at least one animation"}};
    for (const Animation& animation : animations) {
        if (errors = check_animation(animation); !errors.empty()) {
            break;
        }
    }
    return errors;
}

Result<SpriteSheet> lay_out(std::span<const Animation> animations, const SheetDef& def) {
    SpriteSheet sheet;
    Diagnostics errors = check_sheet(animations, def);
    if (errors.empty()) {
        errors = def.layout == SheetLayout::grid ? lay_out_grid(animations, def, sheet)
                                                 : lay_out_atlas(animations, def, sheet);
    }
    if (!errors.empty()) {
        return errors;
    }
    const std::vector<Color>& palette = animations.front().palette;
    if (std::all_of(animations.begin(), animations.end(), [&](const Animation& it) { return it.palette == palette; })) {
        sheet.palette = palette;
    }
    const std::vector<Color>& pixels = sheet.image.pixels;
    if (!sheet.palette.empty() && std::find(pixels.begin(), pixels.end(), clear) != pixels.end()) {
        add_clear_entry(sheet.palette);
    } else if (sheet.palette.empty() && def.bleed) {
        bleed_edges(sheet.image);
    }
    return sheet;
}

} // namespace

} // namespace detail::baking

Result<SpriteSheet> make_sheet(std::span<const Animation> animations, const SheetDef& def) {
    return detail::unless_out_of_memory({}, [&] { return detail::baking::lay_out(animations, def); });
}

} // namespace motes
