#include "effect/sprites/soft_sheet.hpp"

#include "effect/sprites/soft_shapes.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

SoftSheet paint_sheet() {
    const std::size_t paintings = paintings_of("").first;
    Darkroom darkroom;
    std::vector<Cutout> frames;
    for (std::size_t painting = 0; painting < paintings; ++painting) {
        frames.push_back(darkroom.keep(paint_soft_shape(painting, soft_shape_side)));
    }
    Levels levels = add_levels(frames, darkroom);
    levels.to_enlarged = static_cast<std::uint32_t>(frames.size());
    int tallest = 0;
    for (std::size_t painting = 0; painting < paintings; ++painting) {
        frames.push_back(darkroom.keep(paint_soft_shape(painting, enlarged_side_of(painting))));
        tallest = std::max(tallest, frames.back().region.height);
    }
    // As the tallest frame, this goes in the corner.
    frames.push_back(darkroom.keep({1, tallest + 1, std::vector<Color>(static_cast<std::size_t>(tallest) + 1)}));
    std::size_t budget = SIZE_MAX;
    SoftSheet sheet = {make_atlas(frames, budget).value(), levels};
    sheet.sprite.has_white_corner = true;
    return sheet;
}

} // namespace

std::optional<std::size_t> SoftSheet::painting_in(const Cutout& cutout) const {
    const auto end = sprite.frames.begin() + levels.stride_x;
    const auto found = cutout.image == &sprite.image ? std::find(sprite.frames.begin(), end, cutout.region) : end;
    return found != end ? std::optional(static_cast<std::size_t>(found - sprite.frames.begin())) : std::nullopt;
}

const SoftSheet& soft_sheet() {
    static const SoftSheet sheet = paint_sheet();
    return sheet;
}

} // namespace motes::detail
