// Eight-bit colour arithmetic on vectors of premultiplied pixels. Compiled once for each target.

#if defined(MOTES_RASTER_CANVAS_COLORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_RASTER_CANVAS_COLORS_INL
#undef MOTES_RASTER_CANVAS_COLORS_INL
#else
#define MOTES_RASTER_CANVAS_COLORS_INL
#endif

#include "base/color.hpp"
#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

// These work on each half, or each byte, of a word; so pixels need no alignment. A single lane cannot be viewed as
// several, so it has its own.

#if HWY_TARGET == HWY_SCALAR

template <unsigned bits, class Formula>
HWY_INLINE U in_each_field(U a, U b, const Formula& formula) {
    constexpr std::uint32_t mask = (1U << bits) - 1;
    std::uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        result |= (formula(hn::GetLane(a) >> shift & mask, hn::GetLane(b) >> shift & mask) & mask) << shift;
    }
    return word(result);
}

HWY_INLINE U low_product(U a, U b) {
    return in_each_field<16>(a, b, [](unsigned x, unsigned y) { return x * y; });
}
HWY_INLINE U over_255(U a) {
    return in_each_field<16>(a, a, [](unsigned x, unsigned) { return x * 257 >> 16U; });
}
HWY_INLINE U upper_half_twice(U a) {
    return hn::ShiftRight<16>(a) * word(0x00010001);
}
HWY_INLINE U high_bytes(U a) {
    return hn::ShiftRight<8>(a) & word(0x00FF00FF);
}
HWY_INLINE U saturated_sum(U a, U b) {
    return in_each_field<8>(a, b, [](unsigned x, unsigned y) { return std::min(x + y, 255U); });
}
HWY_INLINE U saturated_difference(U a, U b) {
    return in_each_field<8>(a, b, [](unsigned x, unsigned y) { return x - std::min(x, y); });
}

HWY_INLINE U load_pixels(const void* from) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, from, sizeof bits);
    return word(bits);
}
HWY_INLINE void store_pixels(void* to, U pixels) {
    const std::uint32_t bits = hn::GetLane(pixels);
    std::memcpy(to, &bits, sizeof bits);
}

#else

inline constexpr hn::ScalableTag<std::uint8_t> bytes;

HWY_INLINE auto halves_of(U value) {
    return hn::BitCast(hn::ScalableTag<std::uint16_t>(), value);
}
HWY_INLINE auto bytes_of(U value) {
    return hn::BitCast(bytes, value);
}

HWY_INLINE U low_product(U a, U b) {
    return hn::BitCast(words, halves_of(a) * halves_of(b));
}
HWY_INLINE U over_255(U a) {
#if HWY_ARCH_WASM // It has no such multiply. This is the same for any product of two bytes, plus 128.
    return hn::BitCast(words, hn::ShiftRight<8>(halves_of(a) + hn::ShiftRight<8>(halves_of(a))));
#else
    return hn::BitCast(words, hn::MulHigh(halves_of(a), halves_of(word(0x01010101))));
#endif
}
HWY_INLINE U upper_half_twice(U a) {
#if HWY_ARCH_WASM // There, Highway's shuffle is a loop.
    return hn::ShiftRight<16>(a) | (a & word(0xFFFF0000));
#else
    return hn::TableLookupBytes(a, (hn::Iota(words, 0) & word(3)) * word(0x04040404) + word(0x03020302));
#endif
}
HWY_INLINE U high_bytes(U a) {
    return hn::BitCast(words, hn::ShiftRight<8>(halves_of(a)));
}
HWY_INLINE U saturated_sum(U a, U b) {
    return hn::BitCast(words, hn::SaturatedAdd(bytes_of(a), bytes_of(b)));
}
HWY_INLINE U saturated_difference(U a, U b) {
    return hn::BitCast(words, hn::SaturatedSub(bytes_of(a), bytes_of(b)));
}

HWY_INLINE U load_pixels(const void* from) {
    return hn::BitCast(words, hn::LoadU(bytes, static_cast<const std::uint8_t*>(from)));
}
HWY_INLINE void store_pixels(void* to, U pixels) {
    hn::StoreU(bytes_of(pixels), bytes, static_cast<std::uint8_t*>(to));
}

#endif

/// All bits set in the lanes below `count`.
HWY_INLINE U first_lanes(std::int32_t count) {
    return hn::BitCast(words, hn::VecFromMask(integers, hn::Iota(integers, 0) < hn::BitCast(integers, word(count))));
}

/// Pixels with 16 bits to a channel, which leaves room for a product.
struct Channels {
    U red_blue;
    U green_alpha;

    static HWY_INLINE Channels of(U pixels) { return {pixels & word(0x00FF00FF), high_bytes(pixels)}; }
    static HWY_INLINE Channels all(U level) {
        const U both = level | hn::ShiftLeft<16>(level);
        return {both, both};
    }

    HWY_INLINE U pixels() const { return red_blue | hn::ShiftLeft<8>(green_alpha); }
    HWY_INLINE Channels alpha() const { return {upper_half_twice(green_alpha), upper_half_twice(green_alpha)}; }
    HWY_INLINE Channels inverted() const { return {red_blue ^ word(0x00FF00FF), green_alpha ^ word(0x00FF00FF)}; }
    HWY_INLINE Channels swap_red_and_blue_if(bool wanted) const {
        return {wanted ? hn::RotateRight<16>(red_blue) : red_blue, green_alpha};
    }
    /// Clear where `mask` is 0, which leaves what is behind unchanged in every blend mode.
    HWY_INLINE Channels operator&(U mask) const { return {red_blue & mask, green_alpha & mask}; }
    HWY_INLINE Channels operator+(const Channels& other) const {
        return {red_blue + other.red_blue, green_alpha + other.green_alpha};
    }
    /// As `times` in base/color.hpp.
    HWY_INLINE Channels operator*(const Channels& other) const {
        const auto times = [](U a, U b) { return over_255(low_product(a, b) + word(0x00800080)); };
        return {times(red_blue, other.red_blue), times(green_alpha, other.green_alpha)};
    }
};

/// `weight` is the share of `to`, in 256ths.
HWY_INLINE Channels weigh(const Channels& from, const Channels& to, U weight) {
    const U share = Channels::all(weight).red_blue;
    const auto mixed = [share, rest = word(0x01000100) - share](U first, U second) {
        return high_bytes(low_product(first, rest) + low_product(second, share) + word(0x00800080));
    };
    return {mixed(from.red_blue, to.red_blue), mixed(from.green_alpha, to.green_alpha)};
}

/// Each product is rounded by itself, as in an eight-bit blender.
template <Blend blend>
HWY_INLINE U blended(const Channels& source, U behind) {
    const Channels under = Channels::of(behind);
    const U colors = word(0x00FFFFFF);
    if constexpr (blend == Blend::normal) {
        // Light that is added can pass 255.
        return saturated_sum(source.pixels(), (under * source.alpha().inverted()).pixels());
    } else if constexpr (blend == Blend::add) {
        return saturated_sum(behind, source.pixels());
    } else if constexpr (blend == Blend::multiply) {
        const U product = saturated_sum((under * source).pixels(), (under * source.alpha().inverted()).pixels());
        return (product & colors) | hn::AndNot(colors, behind);
    } else if constexpr (blend == Blend::screen) {
        return (source + under * source.inverted()).pixels();
    } else {
        return saturated_difference(behind, source.pixels() & colors);
    }
}

/// Onto a whole vector of pixels.
template <Blend blend>
HWY_INLINE void blend_onto(std::uint8_t* pixels, const Channels& source) {
    store_pixels(pixels, blended<blend>(source, load_pixels(pixels)));
}

/// Calls `work` with the blend mode as a constant.
template <class Work>
HWY_INLINE auto with_blend(Blend blend, const Work& work) {
    switch (blend) {
    case Blend::add: return work(std::integral_constant<Blend, Blend::add>());
    case Blend::multiply: return work(std::integral_constant<Blend, Blend::multiply>());
    case Blend::screen: return work(std::integral_constant<Blend, Blend::screen>());
    case Blend::subtract: return work(std::integral_constant<Blend, Blend::subtract>());
    default: return work(std::integral_constant<Blend, Blend::normal>());
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
