#include "raster/canvas/high_color.hpp"
#include "raster/canvas/blender.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/high_color.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

// Both kernels work on copies, which are aligned and have room for a whole vector at their end.
using NarrowRow = std::array<std::uint16_t, stroke_length + max_lanes>;
constexpr hn::Rebind<std::uint16_t, std::remove_const_t<decltype(words)>> narrow_lanes;

// What widening puts in the low bits of each byte.
HWY_INLINE U repeated_bits(U pixels) {
    return (hn::ShiftRight<5>(pixels) & word(0x070007)) | (hn::ShiftRight<6>(pixels) & word(0x000300));
}

} // namespace

void widen_stroke(const std::uint8_t* from, std::size_t count, std::uint8_t* to) {
    NarrowRow narrow = {};
    ColorRow wide;
    std::memcpy(narrow.data(), from, 2 * count);
    for (std::size_t i = 0; i < count; i += lane_count) {
        const U pixels = hn::PromoteTo(words, hn::LoadU(narrow_lanes, &narrow[i]));
        const U tops = hn::ShiftLeft<3>(pixels & word(0x001F)) | hn::ShiftLeft<5>(pixels & word(0x07E0)) |
                       hn::ShiftLeft<8>(pixels & word(0xF800));
        store_pixels(&wide[i], tops | repeated_bits(tops) | word(0xFF000000));
    }
    std::memcpy(to, wide.data(), 4 * count);
}

// To dither, it takes the repeated bits off and adds `pattern`, which repeats every four pixels. No sum then carries
// into the top bits of a colour that 16 bits can hold exactly, nor out of its byte.
void narrow_stroke(const std::uint8_t* from, std::size_t count, const ColorRow* pattern, std::uint8_t* to) {
    NarrowRow narrow;
    ColorRow wide;
    std::memcpy(wide.data(), from, 4 * count);
    store_pixels(&wide[count], word(0));
    for (std::size_t i = 0; i < count; i += lane_count) {
        U pixels = load_pixels(&wide[i]);
        if (pattern != nullptr) {
            pixels = pixels - repeated_bits(pixels) + load_pixels(&(*pattern)[i % 4]);
        }
        const U packed = (hn::ShiftRight<3>(pixels) & word(0x001F)) | (hn::ShiftRight<5>(pixels) & word(0x07E0)) |
                         (hn::ShiftRight<8>(pixels) & word(0xF800));
        hn::StoreU(hn::DemoteTo(narrow_lanes, hn::BitCast(integers, packed)), narrow_lanes, &narrow[i]);
    }
    std::memcpy(to, narrow.data(), 2 * count);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

Surface widen(const Surface& surface, std::uint8_t* spare) {
    Surface wide = surface;
    wide.format = surface.is_blue_first() ? PixelFormat::bgra8 : PixelFormat::rgba8;
    wide.pixels = spare;
    wide.pitch = std::ptrdiff_t{4} * surface.width;
    const auto kernel = MOTES_FOR_TARGET(widen_stroke, surface.target);
    for (std::int64_t y = surface.clip.top; y < surface.clip.bottom; ++y) {
        for_each_stroke(surface.clip.left, surface.clip.right, y, [&](const Stroke& stroke) {
            kernel(surface.pixel(stroke.x, y), static_cast<std::size_t>(stroke.count), wide.pixel(stroke.x, y));
        });
    }
    return wide;
}

void narrow(const Surface& wide, const Surface& surface, bool dithers) {
    static_assert(stroke_length % 4 == 0, "each stroke of a row starts at the same place in the pattern");
    const auto kernel = MOTES_FOR_TARGET(narrow_stroke, surface.target);
    ColorRow pattern;
    for (std::int64_t y = surface.clip.top; y < surface.clip.bottom; ++y) {
        for (std::size_t i = 0; i < 4 + max_lanes; ++i) {
            const std::int64_t x = surface.clip.left + static_cast<std::int64_t>(i);
            const int rank = dither_rank(x + wide.pattern_shift[0], y + wide.pattern_shift[1]);
            pattern[i] = static_cast<std::uint32_t>(rank / 2 * 0x010001 + rank / 4 * 0x000100);
        }
        for_each_stroke(surface.clip.left, surface.clip.right, y, [&](const Stroke& stroke) {
            kernel(wide.pixel(stroke.x, y), static_cast<std::size_t>(stroke.count), dithers ? &pattern : nullptr,
                   surface.pixel(stroke.x, y));
        });
    }
}

Cells pixels_touched(const DrawList& list, std::span<const Batch> batches, const Cells& clip) {
    std::int64_t worth_measuring = (clip.right - clip.left) * (clip.bottom - clip.top) / 64;
    Vec2 low = {std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    Vec2 high = {-low.x, -low.y};
    for (const Batch& batch : batches) {
        worth_measuring -= static_cast<std::int64_t>(batch.size());
        if (worth_measuring < 0) {
            return clip;
        }
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const Mark mark = batch[i];
            const float reach = (mark.width + mark.height) / 2 + 2; // It may be turned, and rounded to world pixels.
            for (const Vec2 end : {mark.position, batch.tail_x.empty() ? mark.position : mark.tail}) {
                low = {std::min(low.x, end.x - reach), std::min(low.y, end.y - reach)};
                high = {std::max(high.x, end.x + reach), std::max(high.y, end.y + reach)};
            }
        }
    }
    const auto on_target = [&](float place, float origin) {
        return static_cast<std::int64_t>(std::clamp(origin + double{place} * list.zoom(), -1e9, 1e9));
    };
    const Vec2 origin = list.origin();
    return Cells{on_target(low.x, origin.x) - 1, on_target(low.y, origin.y) - 1, on_target(high.x, origin.x) + 2,
                 on_target(high.y, origin.y) + 2}
        .within(clip);
}

} // namespace motes::detail
#endif
