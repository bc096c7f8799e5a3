#include "raster/ink.hpp"

#include "base/color.hpp"

#include <cstring>

namespace motes::detail {
namespace {

// Each product is rounded by itself, as in an eight-bit blender.
template <Blend blend>
Color blended(Color source, Color behind) {
    const auto channel = [&](int over, int under) {
        int result = 0;
        switch (blend) {
        case Blend::normal: result = over + times(under, 255U - source.a); break;
        case Blend::add: result = over + under; break;
        case Blend::multiply: result = times(under, over) + times(under, 255U - source.a); break;
        case Blend::screen: result = over + times(under, 255 - over); break;
        case Blend::subtract: result = under - over; break;
        }
        const bool stays_in_range = blend == Blend::normal || blend == Blend::screen;
        return static_cast<std::uint8_t>(stays_in_range ? result : std::clamp(result, 0, 255));
    };
    const bool keeps_alpha = blend == Blend::multiply || blend == Blend::subtract;
    return {channel(source.r, behind.r), channel(source.g, behind.g), channel(source.b, behind.b),
            keeps_alpha ? behind.a : channel(source.a, behind.a)};
}

int rank_of(const CanvasState& canvas, std::int64_t x, std::int64_t y) {
    return dither_rank(x + canvas.pattern_shift[0], y + canvas.pattern_shift[1]);
}

bool covers(const CanvasState& canvas, Color color, int rank) {
    return canvas.dither ? rank < (color.a * dither_levels + 127) / 255 : color.a >= 128;
}

MixedPixel& mixed_at(CanvasState& canvas, std::int64_t x, std::int64_t y) {
    return canvas.mixed[static_cast<std::size_t>(y * canvas.width + x)];
}

// An index past the end of the palette is transparent.
Color color_of(const CanvasState& canvas, std::uint8_t index) {
    const std::vector<Color>& colors = canvas.palette.colors();
    return index < colors.size() ? premultiply(colors[index]) : Color{0, 0, 0, 0};
}

bool prepare_to_mix(CanvasState& canvas) {
    if (canvas.mixed.empty() &&
        canvas.mixed.resize(static_cast<std::size_t>(canvas.width) * static_cast<std::size_t>(canvas.height))) {
        std::fill(canvas.mixed.begin(), canvas.mixed.end(), MixedPixel{{}, false, 0});
    }
    return !canvas.mixed.empty();
}

template <int step, class Visit>
void for_each_pixel(Cells pixels, const Dab* dabs, const Visit& visit) {
    for (std::int64_t y = pixels.top; y < pixels.bottom; ++y) {
        for (std::int64_t x = pixels.left; x < pixels.right; ++x) {
            visit(x, y, dabs[step * (x - pixels.left)]);
        }
    }
}

} // namespace

template <Blend blend, int step>
void Ink::blend_true_color(const Ink& ink, const Cells& pixels, const Dab* dabs) {
    CanvasState& canvas = ink.canvas_;
    if (canvas.is_watched) {
        canvas.blended = canvas.blended.joined(pixels);
    }
    const Dab first = *dabs; // The compiler cannot know that no pixel is the Dab itself.
    const auto paint = [&](const auto& formula) {
        for_each_pixel<step>(
            pixels, step == 0 ? &first : dabs,
            [&formula, top = canvas.pixels, pitch = canvas.pitch](std::int64_t x, std::int64_t y, Dab dab) {
                std::uint8_t* const pixel = top + y * pitch + 4 * x;
                const Color result = formula(dab.color, {pixel[0], pixel[1], pixel[2], pixel[3]});
                std::memcpy(pixel, &result, sizeof result);
            });
    };
    if (blend == Blend::normal && step == 0 && first.color.a == 255) { // Most pixel art.
        paint([](Color source, Color /*behind*/) { return source; });
    } else {
        paint([](Color source, Color behind) { return blended<blend>(source, behind); });
    }
}

// Rounding to the palette after each mark would lose every faint one, however many overlap.
template <Blend blend, int step>
void Ink::mix_indexed(const Ink& ink, const Cells& pixels, const Dab* dabs) {
    CanvasState& canvas = ink.canvas_;
    canvas.blended = canvas.blended.joined(pixels);
    for_each_pixel<step>(pixels, dabs, [&](std::int64_t x, std::int64_t y, Dab dab) {
        MixedPixel& pixel = mixed_at(canvas, x, y);
        if (dab.color.a > 0) {
            const Color behind = pixel.is_mixed ? pixel.color : color_of(canvas, canvas.row(y)[x]);
            pixel = {blended<blend>(dab.color, behind), true, static_cast<std::uint8_t>(rank_of(canvas, x, y))};
        }
    });
}

template <int step>
void Ink::pick_pixels(const Ink& ink, const Cells& pixels, const Dab* dabs) {
    CanvasState& canvas = ink.canvas_;
    const auto index_of = [&](Dab dab) {
        return ink.shares_palette_ && dab.entry > 0 ? static_cast<std::uint8_t>(dab.entry - 1)
                                                    : canvas.palette.nearest(unpremultiply(dab.color));
    };
    const std::uint8_t shared = step == 0 ? index_of(*dabs) : 0;
    if (step == 0 && dabs->color.a == 255 && canvas.blended.empty()) {
        for (std::int64_t y = pixels.top; y < pixels.bottom; ++y) {
            std::fill(canvas.row(y) + pixels.left, canvas.row(y) + pixels.right, shared);
        }
        return;
    }
    for_each_pixel<step>(pixels, dabs, [&](std::int64_t x, std::int64_t y, Dab dab) {
        if (covers(canvas, dab.color, rank_of(canvas, x, y))) {
            canvas.row(y)[x] = step == 0 ? shared : index_of(dab);
            if (!canvas.mixed.empty()) {
                mixed_at(canvas, x, y).is_mixed = false;
            }
        }
    });
}

template <Blend blend>
void Ink::choose_blending() {
    const bool is_indexed = canvas_.format == PixelFormat::indexed8;
    fill_ = is_indexed ? mix_indexed<blend, 0> : blend_true_color<blend, 0>;
    stroke_ = is_indexed ? mix_indexed<blend, 1> : blend_true_color<blend, 1>;
}

Ink::Ink(CanvasState& canvas, Blend blend, bool is_smooth, std::span<const Color> palette) : canvas_(canvas) {
    if (canvas.format == PixelFormat::indexed8 && !((is_smooth || blend != Blend::normal) && prepare_to_mix(canvas))) {
        const std::vector<Color>& colors = canvas.palette.colors();
        shares_palette_ = palette.size() <= colors.size() && std::equal(palette.begin(), palette.end(), colors.begin());
        fill_ = pick_pixels<0>;
        stroke_ = pick_pixels<1>;
        return;
    }
    switch (blend) {
    case Blend::add: choose_blending<Blend::add>(); break;
    case Blend::multiply: choose_blending<Blend::multiply>(); break;
    case Blend::screen: choose_blending<Blend::screen>(); break;
    case Blend::subtract: choose_blending<Blend::subtract>(); break;
    default: choose_blending<Blend::normal>();
    }
}

void settle_mixtures(CanvasState& canvas) {
    const Cells area = std::exchange(canvas.blended, {});
    for (std::int64_t y = area.top; y < area.bottom && !canvas.mixed.empty(); ++y) {
        for (std::int64_t x = area.left; x < area.right; ++x) {
            MixedPixel& pixel = mixed_at(canvas, x, y);
            std::uint8_t& index = canvas.row(y)[x];
            // Two entries can have one colour, so a pixel that has not changed must keep its own.
            if (!std::exchange(pixel.is_mixed, false) || pixel.color == color_of(canvas, index) ||
                !covers(canvas, pixel.color, pixel.rank)) {
                continue;
            }
            const Color color = unpremultiply(pixel.color);
            const PaletteMatcher::Mixture mixture = canvas.palette.mixture(color);
            index = !canvas.dither                    ? canvas.palette.nearest(color)
                    : pixel.rank < mixture.sixteenths ? mixture.lighter
                                                      : mixture.darker;
        }
    }
}

} // namespace motes::detail
