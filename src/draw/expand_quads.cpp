#include "draw/expand_quads.hpp"

#include "base/hash.hpp"
#include "base/mark_bits.hpp"
#include "base/memory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/expand_quads.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

namespace {

constexpr std::size_t quad_words = 4 * sizeof(Vertex) / sizeof(float);

// The unit vector at the angle in the low 16 bits, in 1/65536 of a turn. It is exact along the axes, and otherwise
// within a millionth.
HWY_INLINE Pair unit_at_share(U angle) {
    const U shifted = angle + word(0x2000);
    const V x = (convert(shifted & word(0x3FFF)) - splat(0x2000)) * splat(std::numbers::pi_v<float> / 0x8000);
    const V sin = x * polynomial(x * x, 1, -0.16662835F, 0.00815302F);
    const V cos = polynomial(x * x, 1, -0.49999894F, 0.04165629F, -0.00135978F);
    const Mask swapped = hn::RebindMask(floats, (shifted & word(0x4000)) == word(0x4000));
    const auto negate_in_upper_half = [](V value, U turn) {
        return from_bits(bits_of(value) ^ hn::ShiftLeft<16>(turn & word(0x8000)));
    };
    return {negate_in_upper_half(select(swapped, sin, cos), shifted + word(0x4000)),
            negate_in_upper_half(select(swapped, cos, sin), shifted)};
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void store_quads(float* to, const std::array<V, quad_words>& words_of_quad) {
    for (const V value : words_of_quad) {
        store(to++, value);
    }
}

#else

// Writes the first 128 bits of each vector side by side, the next 128 four quads further on, and so on.
template <class Tag>
HWY_INLINE void store_blocks(Tag tag, float* to, hn::Vec<Tag> first, hn::Vec<Tag> second) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(first, tag, to);
        hn::StoreU(second, tag, to + 4);
    } else if constexpr (hn::MaxLanes(Tag()) == 8) {
        hn::StoreU(hn::ConcatLowerLower(tag, second, first), tag, to);
        hn::StoreU(hn::ConcatUpperUpper(tag, second, first), tag, to + 4 * quad_words);
    } else {
        constexpr hn::Half<Tag> half;
        store_blocks(half, to, hn::LowerHalf(half, first), hn::LowerHalf(half, second));
        store_blocks(half, to + 8 * quad_words, hn::UpperHalf(half, first), hn::UpperHalf(half, second));
    }
}

// Each lane holds one quad. In each 128 bits, four words of four quads are transposed at a time.
HWY_INLINE void store_quads(float* to, const std::array<V, quad_words>& words_of_quad) {
    const auto store_two = [&](float* quads, const auto& interleave) MOTES_INLINE_LAMBDA {
        // Ten blocks of four words make two quads.
        const auto block = [&](std::size_t n) MOTES_INLINE_LAMBDA {
            constexpr hn::ScalableTag<std::uint64_t> pairs;
            const V* const four = &words_of_quad[n % 5 * 4];
            const auto a = hn::BitCast(pairs, interleave(four[0], four[1]));
            const auto b = hn::BitCast(pairs, interleave(four[2], four[3]));
            return hn::BitCast(floats, n < 5 ? hn::InterleaveLower(pairs, a, b) : hn::InterleaveUpper(pairs, a, b));
        };
        store_blocks(floats, quads, block(0), block(1));
        store_blocks(floats, quads + 8, block(2), block(3));
        store_blocks(floats, quads + 16, block(4), block(5));
        store_blocks(floats, quads + 24, block(6), block(7));
        store_blocks(floats, quads + 32, block(8), block(9));
    };
    store_two(to, [](V a, V b) MOTES_INLINE_LAMBDA { return hn::InterleaveLower(floats, a, b); });
    store_two(to + 2 * quad_words, [](V a, V b) MOTES_INLINE_LAMBDA { return hn::InterleaveUpper(floats, a, b); });
}

#endif

// Sets the columns to FramePlaces::of each frame. Copying the regions' fields one by one is several times as quick as
// gathering them.
HWY_INLINE void find_places(const FramePlaces& places, const std::uint32_t* frames, std::size_t count,
                            const PairColumn& least, const PairColumn& most) {
    for (std::size_t i = 0; i < (count + lane_count - 1) / lane_count * lane_count; ++i) {
        const Region region = places.regions[frames[std::min(i, count - 1)]];
        least.x[i] = bit_copy<float>(region.x);
        least.y[i] = bit_copy<float>(region.y);
        most.x[i] = bit_copy<float>(region.width);
        most.y[i] = bit_copy<float>(region.height);
    }
    const auto to_shares = [inset = splat(places.inset)](float* starts, float* lengths, V side) MOTES_INLINE_LAMBDA {
        const V low = convert(bits_of(load(starts)));
        const V high = low + convert(bits_of(load(lengths)));
        store(starts, (low + hn::IfThenElseZero(low > splat(0), inset)) / side);
        store(lengths, (high - hn::IfThenElseZero(high < side, inset)) / side);
    };
    for (std::size_t i = 0; i < count; i += lane_count) {
        to_shares(least.x + i, most.x + i, splat(places.size.x));
        to_shares(least.y + i, most.y + i, splat(places.size.y));
    }
}

} // namespace

void expand(const Batch& batch, const VertexStyle& style, Vertex* vertices) {
    const Vec2 origin = {style.origin.x - quad_nudge, style.origin.y - quad_nudge};
    const float zoom = style.zoom;
    const U color_mask = word(style.color_mask);
    const FramePlaces places = batch.sprite ? FramePlaces(batch) : FramePlaces();
    const Bounds uv = batch.sprite ? places.of(0) : style.plain;
    const std::uint32_t* const frames = batch.frame.empty() ? nullptr : batch.frame.data();
    // The first loop is all arithmetic, and meanwhile fetches the memory that the second, all stores, will need.
    constexpr std::size_t at_a_time = 128;
    std::array<std::array<float, at_a_time>, 8> arms;
    const PairColumn right = {arms[0].data(), arms[1].data()};
    const PairColumn down = {arms[2].data(), arms[3].data()};
    const PairColumn least_places = {arms[4].data(), arms[5].data()};
    const PairColumn most_places = {arms[6].data(), arms[7].data()};
    const V half_unit = splat(zoom * extent_unit / 2);
    for (std::size_t first = 0; first < batch.size(); first += at_a_time) {
        const std::size_t count = std::min(at_a_time, batch.size() - first);
        auto* const quads = reinterpret_cast<float*>(vertices + 4 * first);
        for (std::size_t i = 0; i < count; i += lane_count) {
            for (std::size_t byte = 0; count >= lane_count && byte < 4 * sizeof(Vertex) * lane_count;
                 byte += cache_line) {
                prefetch(quads + i * quad_words, static_cast<std::ptrdiff_t>(byte));
            }
            const U extent = hn::LoadU(words, batch.extent.data() + first + i);
            const U detail = hn::LoadU(words, batch.detail.data() + first + i);
            const Pair axis = unit_at_share(detail);
            // Mirroring swaps the left and right corners, so every quad has the same texture coordinates.
            right.set(i, axis * from_bits(bits_of(convert(extent & word(low_field)) * half_unit) |
                                          (detail & word(mirror_bit))));
            down.set(i, axis.across() * (convert(hn::ShiftRight<16>(extent)) * half_unit));
        }
        if (frames != nullptr) {
            find_places(places, frames + first, count, least_places, most_places);
        }
        const float* const xs = batch.x.data() + first;
        const float* const ys = batch.y.data() + first;
        const auto* const colors = reinterpret_cast<const float*>(batch.color.data() + first);
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Pair center = Pair{splat(origin.x), splat(origin.y)} + Pair{load(xs + i), load(ys + i)} * splat(zoom);
            const Pair a = center - right[i] - down[i];
            const Pair b = center + right[i] - down[i];
            const Pair c = center + right[i] + down[i];
            const Pair d = center - right[i] + down[i];
            const V color = from_bits(bits_of(load(colors + i)) & color_mask);
            const Pair least = frames != nullptr ? least_places[i] : Pair{splat(uv.min.x), splat(uv.min.y)};
            const Pair most = frames != nullptr ? most_places[i] : Pair{splat(uv.max.x), splat(uv.max.y)};
            store_quads(quads + i * quad_words, {a.x, a.y, least.x, least.y, color, //
                                                 b.x, b.y, most.x,  least.y, color, //
                                                 c.x, c.y, most.x,  most.y,  color, //
                                                 d.x, d.y, least.x, most.y,  color});
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void expand_quads(Target target, const Batch& batch, const VertexStyle& style, Vertex* vertices) {
    MOTES_FOR_TARGET(expand, target)(batch, style, vertices);
}

} // namespace motes::detail
#endif
