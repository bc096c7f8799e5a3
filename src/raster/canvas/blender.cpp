#include "raster/canvas/blender.hpp"

#include <utility>

namespace motes::detail {
namespace {

Cells cells_of(const Stroke& stroke) {
    return {stroke.x, stroke.y, stroke.x + stroke.count, stroke.y + 1};
}

int rank_of(const Surface& surface, std::int64_t x, std::int64_t y) {
    return dither_rank(x + surface.pattern_shift[0], y + surface.pattern_shift[1]);
}

bool covers(const Surface& surface, Color color, int rank) {
    return dither_covers(color.a, rank, surface.dither);
}

MixedPixel& mixed_at(const Surface& surface, std::int64_t x, std::int64_t y) {
    return surface.mixed[y * surface.width + x];
}

// An index past the end of the palette is transparent.
Color color_of(const Surface& surface, std::uint8_t index) {
    const std::vector<Color>& colors = surface.palette->colors();
    return index < colors.size() ? premultiply(colors[index]) : Color{0, 0, 0, 0};
}

} // namespace

Blender::Blender(Surface& surface, const Batch& batch)
    : surface_(surface), kernels_(surface.target, batch.blend, batch.filter) {
    if (!surface.is_indexed()) {
        return;
    }
    const std::vector<Color>& colors = surface.palette->colors();
    const std::span<const Color> palette = batch.palette;
    method_ = is_mixed(batch) && surface.mixed != nullptr ? Method::mix : Method::pick;
    shares_palette_ = !is_mixed(batch) && palette.size() <= colors.size() &&
                      std::equal(palette.begin(), palette.end(), colors.begin());
}

Sheet Blender::sheet() const {
    return {surface_.pixels, surface_.pitch, static_cast<int>(surface_.clip.right), surface_.is_blue_first()};
}

void Blender::fill(Strokes strokes, SourceColor source) {
    if (method_ == Method::true_color) {
        kernels_.fill(sheet(), strokes, source.color);
        return;
    }
    const std::uint8_t index = method_ == Method::pick ? index_of(source) : 0;
    for (const Stroke& stroke : strokes) {
        if (method_ == Method::mix) {
            for_each_stroke(stroke.x, stroke.x + stroke.count, stroke.y, [&](const Stroke& part) {
                std::fill_n(spare_.begin(), part.count, to_bits(source.color));
                mix(part, spare_.data());
            });
        } else if (source.color.a == 255 && only_sets_indices()) {
            std::fill_n(surface_.row(stroke.y) + stroke.x, stroke.count, index);
        } else {
            for (int x = stroke.x; x < stroke.x + stroke.count; ++x) {
                if (covers(surface_, source.color, rank_of(surface_, x, stroke.y))) {
                    set_index(x, stroke.y, index);
                }
            }
        }
    }
}

void Blender::lay(Strokes strokes, const ColorRow& colors, const ColorRow& entries) {
    if (method_ == Method::true_color) {
        kernels_.lay(sheet(), strokes, colors.data());
        return;
    }
    std::size_t n = 0;
    for (const Stroke& stroke : strokes) {
        if (method_ == Method::mix) {
            mix(stroke, &colors[std::exchange(n, n + static_cast<std::size_t>(stroke.count))]);
            continue;
        }
        for (int x = stroke.x; x < stroke.x + stroke.count; ++x, ++n) {
            const SourceColor source = {color_from_bits(colors[n]), static_cast<std::uint16_t>(entries[n])};
            if (covers(surface_, source.color, rank_of(surface_, x, stroke.y))) {
                set_index(x, stroke.y, index_of(source));
            }
        }
    }
}

// Rounding to the palette after each mark would lose every faint one, however many overlap.
void Blender::mix(const Stroke& stroke, const std::uint32_t* colors) {
    surface_.blended = surface_.blended.joined(cells_of(stroke));
    MixedPixel* const pixels = &mixed_at(surface_, stroke.x, stroke.y);
    const std::uint8_t* const indices = surface_.row(stroke.y) + stroke.x;
    std::uint32_t* const behind = behind_.data();
    for (int i = 0; i < stroke.count; ++i) {
        behind[i] = to_bits(pixels[i].is_mixed ? pixels[i].color : color_of(surface_, indices[i]));
    }
    const Stroke all = {.count = stroke.count};
    kernels_.lay({reinterpret_cast<std::uint8_t*>(behind), 0, static_cast<int>(behind_.size())}, {&all, 1}, colors);
    for (int i = 0; i < stroke.count; ++i) {
        if (colors[i] != 0) {
            const int rank = rank_of(surface_, stroke.x + i, stroke.y);
            pixels[i] = {color_from_bits(behind[i]), true, static_cast<std::uint8_t>(rank)};
        }
    }
}

void Blender::set_index(std::int64_t x, std::int64_t y, std::uint8_t index) const {
    surface_.row(y)[x] = index;
    if (surface_.mixed != nullptr) {
        mixed_at(surface_, x, y).is_mixed = false;
    }
}

void settle_mixtures(Surface& surface) {
    const Cells area = std::exchange(surface.blended, {});
    for (std::int64_t y = area.top; y < area.bottom && surface.mixed != nullptr; ++y) {
        for (std::int64_t x = area.left; x < area.right; ++x) {
            MixedPixel& pixel = mixed_at(surface, x, y);
            std::uint8_t& index = surface.row(y)[x];
            // Two entries can have one colour, so a pixel that has not changed must keep its own.
            if (!std::exchange(pixel.is_mixed, false) || pixel.color == color_of(surface, index) ||
                !covers(surface, unpremultiply(pixel.color), pixel.rank)) {
                continue;
            }
            index = surface.palette->entry_for(unpremultiply(pixel.color), pixel.rank, surface.dither);
        }
    }
}

} // namespace motes::detail
