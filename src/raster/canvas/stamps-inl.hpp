// At a zoom of 1, small marks are stamped straight onto the pixels, since the Painter's generality would cost far more
// than the pixels do. It draws those that are left, and would give the same for all. Compiled once for each target.

#if defined(MOTES_RASTER_CANVAS_STAMPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RASTER_CANVAS_STAMPS_INL
#undef MOTES_RASTER_CANVAS_STAMPS_INL
#else
#define MOTES_RASTER_CANVAS_STAMPS_INL
#endif

#include "raster/canvas/colors-inl.hpp"
#include "raster/canvas/painter.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// How many marks, or dots, are found before any is drawn.
inline constexpr std::size_t marks_at_a_time = 512;
using Found = std::array<std::int32_t, marks_at_a_time + 2 * max_lanes>;

/// Lists the marks from `next` on that may touch the visible cells, until it has `marks_at_a_time`. Returns how many,
/// and moves `next` on.
std::size_t find_visible_marks(const Batch& batch, std::size_t& next, const Cells& visible, Found& chosen);

/// A Surface's clip, and where that lies in the marks' coordinates.
struct Window {
    Window(const Surface& surface, const Cells& visible)
        : pixel_bytes(surface.pixel_bytes()), is_blue_first(surface.is_blue_first()),
          pitch(static_cast<std::int32_t>(surface.pitch)),
          pixels(surface.pixel(surface.clip.left, surface.clip.top)), corner{static_cast<float>(visible.left),
                                                                             static_cast<float>(visible.top)},
          size{static_cast<float>(visible.right - visible.left), static_cast<float>(visible.bottom - visible.top)} {}

    /// Bytes from `pixels` to the cell that is nearest to `cell + more`, counted from the corner. It must be inside.
    HWY_INLINE U offset_of(const Pair& cell, const Pair& more) const {
        const auto whole = [](V first, V second) { return bits_of((first + splat(rounder)) + second) & word(0xFFFF); };
        return whole(cell.y, more.y) * word(pitch) + whole(cell.x, more.x) * word(pixel_bytes);
    }
    HWY_INLINE U offset_of(const Pair& cell) const { return offset_of(cell, {splat(0), splat(0)}); }

    std::int32_t pixel_bytes;
    bool is_blue_first;
    std::int32_t pitch;
    std::uint8_t* pixels;
    Vec2 corner;
    Vec2 size;
};

// Pens. Each has `dip(color, detail)`, which says whether it can draw that, and `dot(pixel)`.

template <Blend mode>
struct ColorPen {
    static constexpr Blend blend = mode;

    bool is_blue_first = false;
    std::uint32_t color = 0; ///< As a pixel.

    HWY_INLINE bool dip(const Color& wanted, std::uint32_t /*detail*/) {
        color = bit_copy<std::uint32_t>(wanted);
        if (HWY_UNLIKELY(is_blue_first)) {
            color = to_bits(swap_red_and_blue(wanted));
        }
        return true;
    }
    HWY_INLINE bool is_solid() const { return blend == Blend::normal && color >= 0xFF000000; }

    HWY_INLINE void dot(std::uint8_t* pixel) const {
        std::uint32_t bits = color;
        if (!is_solid()) {
            std::memcpy(&bits, pixel, sizeof bits);
            bits = hn::GetLane(blended<blend>(Channels::of(word(color)), word(bits)));
        }
        std::memcpy(pixel, &bits, sizeof bits);
    }
};

struct IndexPen {
    const Blender& blender;
    std::uint8_t index = 0;

    HWY_INLINE bool dip(const Color& wanted, std::uint32_t detail) {
        index = wanted.a == 255 ? blender.index_of(source_color_of(wanted, detail)) : 0;
        return wanted.a == 255;
    }
    HWY_INLINE void dot(std::uint8_t* pixel) const { *pixel = index; }
};

template <class Work>
HWY_INLINE void with_pen(const Window& window, const Batch& batch, const Painter& painter, const Work& work) {
    if (window.pixel_bytes == 1) {
        work(IndexPen{painter.blender()});
    } else {
        with_blend(batch.blend, [&](auto mode) { work(ColorPen<mode()>{window.is_blue_first}); });
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
