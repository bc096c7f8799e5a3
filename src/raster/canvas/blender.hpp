// Putting colours on a Surface, in each pixel format and blend mode.
#pragma once

#include "base/color.hpp"
#include "base/mark_bits.hpp"
#include "raster/canvas/rows.hpp"
#include "raster/canvas/surface.hpp"

namespace motes::detail {

/// From a mark's columns.
inline SourceColor source_color_of(Color color, std::uint32_t detail) {
    return {color, static_cast<std::uint16_t>(detail >> 16U & entry_bits)};
}

/// Whether an indexed Surface mixes such colours, if it has the memory for that, rather than picks pixels for them.
inline bool is_mixed(const Batch& batch) {
    return batch.filter == Filter::linear || batch.blend != Blend::normal || batch.adds_light;
}

class Blender {
public:
    /// For colours such as those of the batch.
    Blender(Surface& surface, const Batch& batch);

    const RowKernels& kernels() const { return kernels_; }
    /// Whether a SourceColor's entry can matter.
    bool wants_entries() const { return shares_palette_; }
    /// Whether an opaque SourceColor does no more than set a pixel to `index_of` it.
    bool only_sets_indices() const { return method_ == Method::pick && surface_.blended.empty(); }
    std::uint8_t index_of(SourceColor source) const {
        return shares_palette_ && source.entry > 0 ? static_cast<std::uint8_t>(source.entry - 1)
                                                   : surface_.palette->nearest(unpremultiply(source.color));
    }

    /// One SourceColor on all of some pixels, which must be inside the clip.
    void fill(Strokes strokes, SourceColor source);
    /// One on each. `entries` matter only if they are wanted.
    void lay(Strokes strokes, const ColorRow& colors, const ColorRow& entries);

private:
    enum class Method : std::uint8_t { true_color, mix, pick };

    Sheet sheet() const;
    void mix(const Stroke& stroke, const std::uint32_t* colors);
    void set_index(std::int64_t x, std::int64_t y, std::uint8_t index) const;

    Surface& surface_;
    RowKernels kernels_;
    Method method_ = Method::true_color;
    bool shares_palette_ = false;
    ColorRow spare_ = {};
    ColorRow behind_ = {};
};

/// Turns what has been mixed in true colour into palette entries.
void settle_mixtures(Surface& surface);

/// Calls `paint(stroke)` for each part, of at most stroke_length, of a run along row `y`.
template <class Paint>
void for_each_stroke(std::int64_t left, std::int64_t right, std::int64_t y, const Paint& paint) {
    for (; left < right; left += std::int64_t{stroke_length}) {
        paint(Stroke{static_cast<int>(left), static_cast<int>(y),
                     static_cast<int>(std::min(right - left, std::int64_t{stroke_length}))});
    }
}

} // namespace motes::detail
