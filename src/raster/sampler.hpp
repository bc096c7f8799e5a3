// Reading one frame of a sprite.
#pragma once

#include "base/color.hpp"
#include "raster/ink.hpp"

namespace motes::detail {

class Sampler {
public:
    /// Texels from the frame's top left corner, with 32 bits after the point.
    using Fixed = std::int64_t;

    /// The sprite must have an image.
    Sampler(const Sprite& sprite, std::size_t frame, bool wants_entries)
        : region_(sprite.frames_in_image[frame]), stride_(sprite.image.width) {
        const std::ptrdiff_t first = region_.y * stride_ + region_.x;
        texels_ = sprite.image.pixels.data() + first;
        entries_ = wants_entries && !sprite.palette_indices.empty() ? sprite.palette_indices.data() + first : nullptr;
    }

    /// From shares of the frame. A sliver of a triangle can give any number.
    Fixed x_of(double u) const { return fixed(u * region_.width); }
    Fixed y_of(double v) const { return fixed(v * region_.height); }

    template <Filter filter>
    Dab tinted(Fixed x, Fixed y, Dab tint) const {
        if constexpr (filter == Filter::linear) {
            return {times(between_texels(x, y), tint.color)};
        }
        const std::ptrdiff_t place = row(y >> 32) + column(x >> 32);
        const Color texel = texels_[place];
        // White leaves a palette entry what it is, whether that is the texel's or the tint's.
        const auto is_white = [](Color color) {
            return color.r == color.a && color.g == color.a && color.b == color.a;
        };
        const std::uint16_t own = entries_ != nullptr && is_white(tint.color) ? entries_[place] : 0;
        return {times(texel, tint.color), tint.entry > 0 && is_white(texel) ? tint.entry : own};
    }

private:
    static Fixed fixed(double texels) { return static_cast<Fixed>(std::clamp(texels, -1e5, 1e5) * 0x1p32); }

    std::ptrdiff_t column(Fixed x) const {
        return static_cast<std::ptrdiff_t>(std::clamp<Fixed>(x, 0, region_.width - 1));
    }
    std::ptrdiff_t row(Fixed y) const {
        return static_cast<std::ptrdiff_t>(std::clamp<Fixed>(y, 0, region_.height - 1)) * stride_;
    }

    // Weights are in 256ths. Each channel has 16 bits of a word, so one product weighs all four.
    Color between_texels(Fixed x, Fixed y) const {
        constexpr Fixed to_centres = (Fixed{1} << 23) - (Fixed{1} << 31);
        constexpr std::uint64_t low_bytes = 0x00FF00FF00FF00FF;
        const auto spread = [&](std::ptrdiff_t place) {
            const std::uint64_t bits = to_bits(texels_[place]);
            return (bits | bits << 24U) & low_bytes;
        };
        const auto weigh = [](std::uint64_t first, std::uint64_t second, Fixed at) {
            const auto weight = static_cast<std::uint64_t>(at >> 24 & 0xFF);
            return (first * (256 - weight) + second * weight + 0x0080008000800080) >> 8U & low_bytes;
        };
        x += to_centres;
        y += to_centres;
        const std::ptrdiff_t left = column(x >> 32);
        const std::ptrdiff_t right = column((x >> 32) + 1);
        const auto along = [&](std::ptrdiff_t start) { return weigh(spread(start + left), spread(start + right), x); };
        const std::uint64_t sum = weigh(along(row(y >> 32)), along(row((y >> 32) + 1)), y);
        return color_from_bits(static_cast<std::uint32_t>(sum | sum >> 24U));
    }

    Region region_;
    std::ptrdiff_t stride_;
    const Color* texels_;
    const std::uint16_t* entries_;
};

} // namespace motes::detail
