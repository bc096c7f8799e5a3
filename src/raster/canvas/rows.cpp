#include "raster/canvas/rows.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/rows.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/colors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE V along(Slope slope, V pixels) {
    return splat(slope.first) + splat(slope.step) * pixels;
}

// Rounded to nearest. `most` must be below 2^22.
HWY_INLINE U whole(V value, int most) {
    return round_to_low_bits(clamp(value, 0, static_cast<float>(most))) & word(0x3FFFFF);
}

// The places that some strokes read, one after another. Short strokes would otherwise leave many lanes idle.
struct Places {
    HWY_INLINE Places(Strokes strokes, Vec2 step) {
        for (const Stroke& stroke : strokes) {
            V pixels = hn::Iota(floats, 0);
            const std::size_t end = count + static_cast<std::size_t>(stroke.count);
            for (std::size_t i = std::exchange(count, end); i < end; i += lane_count) {
                store(&x[i], along({stroke.texel.x, step.x}, pixels));
                store(&y[i], along({stroke.texel.y, step.y}, pixels));
                pixels += splat(lane_count);
            }
        }
        store(&x[count], splat(0));
        store(&y[count], splat(0));
    }

    std::array<float, stroke_length + max_lanes> x, y;
    std::size_t count = 0;
};

HWY_INLINE Channels gather(const Color* texels, U places) {
    return Channels::of(bits_of(gather_lanes(texels, places)));
}

void sample_nearest(const Texels& frame, Strokes strokes, Vec2 step, Color tint, ColorRow& to, ColorRow* places) {
    const Texels texels = frame; // A copy that no store can alias.
    const Channels by = Channels::of(word(to_bits(tint)));
    const Places at(strokes, step);
    for (std::size_t i = 0, count = at.count; i < count; i += lane_count) {
        const U place = whole(hn::Floor(load(&at.y[i])), texels.height - 1) * word(texels.stride) +
                        whole(hn::Floor(load(&at.x[i])), texels.width - 1);
        store_pixels(&to[i], (gather(texels.first, place) * by).pixels());
        if (places != nullptr) {
            store_pixels(&(*places)[i], place);
        }
    }
}

void sample_linear(const Texels& frame, Strokes strokes, Vec2 step, Color tint, ColorRow& to, ColorRow* /*places*/) {
    const Texels texels = frame;
    const Channels by = Channels::of(word(to_bits(tint)));
    const Places at(strokes, step);
    // As filtered_place. The far texel is found by rounding up, so it is never past the edge.
    const auto place_of = [](V texel, int side) { return whole(texel * splat(256) - splat(128), 256 * (side - 1)); };
    const auto near = [](U place) { return hn::ShiftRight<8>(place); };
    const auto far = [](U place) { return hn::ShiftRight<8>(place + word(255)); };
    for (std::size_t i = 0, count = at.count; i < count; i += lane_count) {
        const U across = place_of(load(&at.x[i]), texels.width);
        const U down = place_of(load(&at.y[i]), texels.height);
        const auto in_row = [&](U row) MOTES_INLINE_LAMBDA {
            const U start = row * word(texels.stride);
            return weigh(gather(texels.first, start + near(across)), gather(texels.first, start + far(across)),
                         across & word(255));
        };
        const Channels upper = in_row(near(down));
        const bool is_on_a_row = step.y == 0 && hn::AllTrue(words, near(down) == far(down));
        store_pixels(&to[i], ((is_on_a_row ? upper : weigh(upper, in_row(far(down)), down & word(255))) * by).pixels());
    }
}

void shade_row(const std::array<Slope, 4>& channels, bool adds_light, std::size_t count, ColorRow& to) {
    V pixels = hn::Iota(floats, 0);
    for (std::size_t i = 0; i < count; i += lane_count, pixels += splat(lane_count)) {
        const auto level = [&](std::size_t c) { return whole(along(channels[c], pixels), 255); };
        const U alpha = level(3);
        const U most = adds_light ? word(255) : alpha; // Rounding could lift one above it.
        const auto color = [&](std::size_t c) { return hn::Min(level(c), most); };
        store_pixels(&to[i],
                     color(0) | hn::ShiftLeft<8>(color(1)) | hn::ShiftLeft<16>(color(2)) | hn::ShiftLeft<24>(alpha));
    }
}

void multiply_row(ColorRow& to, const ColorRow& by, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lane_count) {
        store_pixels(&to[i], (Channels::of(load_pixels(&to[i])) * Channels::of(load_pixels(&by[i]))).pixels());
    }
}

void mix_rows(const ColorRow& upper, const ColorRow& lower, int weight, Color tint, std::size_t count, ColorRow& to) {
    const Channels by = Channels::of(word(to_bits(tint)));
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Channels mixed =
            weigh(Channels::of(load_pixels(&upper[i])), Channels::of(load_pixels(&lower[i])), word(weight));
        store_pixels(&to[i], (mixed * by).pixels());
    }
}

// For the end of a row, where there is no room for a whole vector.
template <Blend blend>
HWY_NOINLINE void blend_some(std::uint8_t* pixels, int count, U source) {
    std::array<std::uint8_t, 4 * lane_count> copy{};
    std::copy_n(pixels, 4 * count, copy.begin());
    blend_onto<blend>(copy.data(), Channels::of(source));
    std::copy_n(copy.begin(), 4 * count, pixels);
}

// `source(n)` gives the pixels from the nth of all the strokes on.
template <Blend blend, class Source>
HWY_INLINE void blend_strokes(Sheet sheet, Strokes strokes, const Source& source) {
    constexpr int lanes = lane_count;
    std::ptrdiff_t done = 0;
    for (const Stroke stroke : strokes) {
        std::uint8_t* const pixels = sheet.pixels + stroke.y * sheet.pitch + std::ptrdiff_t{4} * stroke.x;
        for (int i = 0; i < stroke.count; i += lanes) {
            const Channels colors = source(done + i) & first_lanes(stroke.count - i);
            if (HWY_LIKELY(stroke.x + i + lanes <= sheet.right)) {
                blend_onto<blend>(pixels + std::ptrdiff_t{4} * i, colors);
            } else {
                blend_some<blend>(pixels + std::ptrdiff_t{4} * i, stroke.count - i, colors.pixels());
            }
        }
        done += stroke.count;
    }
}

template <Blend blend>
void lay_strokes(const Sheet& sheet, Strokes strokes, const std::uint32_t* colors) {
    blend_strokes<blend>(sheet, strokes, [colors, swaps = sheet.is_blue_first](std::ptrdiff_t n) {
        return Channels::of(load_pixels(colors + n)).swap_red_and_blue_if(swaps);
    });
}

template <Blend blend>
void fill_strokes(const Sheet& sheet, Strokes strokes, Color color) {
    const Channels all = Channels::of(word(to_bits(color))).swap_red_and_blue_if(sheet.is_blue_first);
    blend_strokes<blend>(sheet, strokes, [all](std::ptrdiff_t) { return all; });
}

} // namespace

void choose_row_kernels(RowKernels& kernels, Blend blend, Filter filter) {
    kernels.sample = filter == Filter::linear ? sample_linear : sample_nearest;
    kernels.shade = shade_row;
    kernels.multiply = multiply_row;
    kernels.mix = mix_rows;
    kernels.lay = with_blend(blend, [](auto mode) { return &lay_strokes<mode()>; });
    kernels.fill = with_blend(blend, [](auto mode) { return &fill_strokes<mode()>; });
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

RowKernels::RowKernels(Target target, Blend blend, Filter filter) {
    MOTES_FOR_TARGET(choose_row_kernels, target)(*this, blend, filter);
}

} // namespace motes::detail
#endif
