// Putting colours on a Canvas, in each pixel format and blend mode.
#pragma once

#include "raster/canvas_state.hpp"

namespace motes::detail {

/// A premultiplied colour, and the entry of the effect's palette that it was written as plus 1, or 0.
struct Dab {
    Color color;
    std::uint16_t entry = 0;
};

class Ink {
public:
    /// `palette` is the effect's. `is_smooth` asks an indexed Canvas to mix the colours, rather than pick pixels.
    Ink(CanvasState& canvas, Blend blend, bool is_smooth, std::span<const Color> palette);

    /// Whether a Dab's entry can matter.
    bool wants_entries() const { return shares_palette_; }

    /// One Dab on all of some pixels, which must be inside the clip.
    void fill(const Cells& pixels, const Dab& dab) const { fill_(*this, pixels, &dab); }
    /// One on each pixel of part of a row.
    void stroke(std::int64_t y, std::int64_t left, std::span<const Dab> dabs) const {
        stroke_(*this, {left, y, left + static_cast<std::int64_t>(dabs.size()), y + 1}, dabs.data());
    }

    /// Strokes `dab_at(x)` from `left` up to `right`.
    template <class DabAt>
    void stroke(std::int64_t y, std::int64_t left, std::int64_t right, const DabAt& dab_at) {
        for (; left < right; left += static_cast<std::int64_t>(dabs_.size())) {
            const std::size_t count = std::min(dabs_.size(), static_cast<std::size_t>(right - left));
            for (std::size_t i = 0; i < count; ++i) {
                dabs_[i] = dab_at(left + static_cast<std::int64_t>(i));
            }
            stroke(y, left, {dabs_.data(), count});
        }
    }

private:
    using Method = void (*)(const Ink& ink, const Cells& pixels, const Dab* dabs);

    // `step` is 1 if each pixel has a Dab of its own, and 0 if all share one.
    template <Blend blend, int step>
    static void blend_true_color(const Ink& ink, const Cells& pixels, const Dab* dabs);
    template <Blend blend, int step>
    static void mix_indexed(const Ink& ink, const Cells& pixels, const Dab* dabs);
    template <int step>
    static void pick_pixels(const Ink& ink, const Cells& pixels, const Dab* dabs);
    template <Blend blend>
    void choose_blending();

    CanvasState& canvas_;
    bool shares_palette_ = false;
    Method fill_ = nullptr;
    Method stroke_ = nullptr;
    std::array<Dab, 64> dabs_;
};

} // namespace motes::detail
