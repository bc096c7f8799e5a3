// The kernel that turns quad marks into vertices.
#include "draw/marks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/expand_quads.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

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

#if HWY_TARGET != HWY_SCALAR
// Each 128 bits go four quads further on.
template <class Tag>
HWY_INLINE void store_blocks(Tag tag, float* to, hn::Vec<Tag> value) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        hn::StoreU(value, tag, to);
    } else {
        constexpr hn::Half<Tag> half;
        store_blocks(half, to, hn::LowerHalf(half, value));
        store_blocks(half, to + hn::MaxLanes(half) * quad_words, hn::UpperHalf(half, value));
    }
}
#endif

// Writes four neighbouring words of each lane's quad.
HWY_INLINE void scatter(float* quads, V a, V b, V c, V d) {
#if HWY_TARGET == HWY_SCALAR
    store(quads, a);
    store(quads + 1, b);
    store(quads + 2, c);
    store(quads + 3, d);
#else
    // Each 128 bits of the vectors are turned, as a matrix of four by four, into words for four quads.
    constexpr hn::ScalableTag<std::uint64_t> pairs;
    const auto low = [&](V x, V y) { return hn::BitCast(pairs, hn::InterleaveLower(floats, x, y)); };
    const auto high = [&](V x, V y) { return hn::BitCast(pairs, hn::InterleaveUpper(floats, x, y)); };
    store_blocks(floats, quads, hn::BitCast(floats, hn::InterleaveLower(pairs, low(a, b), low(c, d))));
    store_blocks(floats, quads + quad_words, hn::BitCast(floats, hn::InterleaveUpper(pairs, low(a, b), low(c, d))));
    store_blocks(floats, quads + 2 * quad_words, hn::BitCast(floats, hn::InterleaveLower(pairs, high(a, b), high(c, d))));
    store_blocks(floats, quads + 3 * quad_words, hn::BitCast(floats, hn::InterleaveUpper(pairs, high(a, b), high(c, d))));
#endif
}

} // namespace

void expand(const Batch& batch, Vec2 origin, float zoom, Bounds uv, Vertex* vertices) {
    // Two short loops overlap their work far better than one long one.
    constexpr std::size_t at_a_time = 256;
    std::array<std::array<float, at_a_time>, 4> arms;
    const PairColumn right = {arms[0].data(), arms[1].data()};
    const PairColumn down = {arms[2].data(), arms[3].data()};
    const V half_unit = splat(zoom * extent_unit / 2);
    for (std::size_t first = 0; first < batch.size(); first += at_a_time) {
        const std::size_t count = std::min(at_a_time, batch.size() - first);
        auto* const quads = reinterpret_cast<float*>(vertices + 4 * first);
        const auto fetch = [quads](std::size_t i, std::size_t from, std::size_t to) {
            for (std::size_t byte = from * lane_count; byte < to * lane_count; byte += cache_line) {
                prefetch(quads + i * quad_words, static_cast<std::ptrdiff_t>(byte));
            }
        };
        for (std::size_t i = 0; i < count; i += lane_count) {
            fetch(i, 0, 80);
            const U extent = hn::LoadU(words, batch.extent.data() + first + i);
            const U detail = hn::LoadU(words, batch.detail.data() + first + i);
            const Pair axis = unit_at_share(detail);
            // Mirroring swaps the left and right corners, so every quad has the same texture coordinates.
            right.set(i, axis * from_bits(bits_of(convert(extent & word(0xFFFF)) * half_unit) | (detail & word(1U << 31U))));
            down.set(i, axis.across() * (convert(hn::ShiftRight<16>(extent)) * half_unit));
        }
        const float* const xs = batch.x.data() + first;
        const float* const ys = batch.y.data() + first;
        const auto* const colors = reinterpret_cast<const float*>(batch.color.data() + first);
        const Pair least = {splat(uv.min.x), splat(uv.min.y)};
        const Pair most = {splat(uv.max.x), splat(uv.max.y)};
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Pair center = Pair{splat(origin.x), splat(origin.y)} + Pair{load(xs + i), load(ys + i)} * splat(zoom);
            const Pair a = center - right[i] - down[i];
            const Pair b = center + right[i] - down[i];
            const Pair c = center + right[i] + down[i];
            const Pair d = center - right[i] + down[i];
            const V color = load(colors + i);
            float* const to = quads + i * quad_words;
            scatter(to, a.x, a.y, least.x, least.y);
            scatter(to + 4, color, b.x, b.y, most.x);
            scatter(to + 8, least.y, color, c.x, c.y);
            scatter(to + 12, most.x, most.y, color, d.x);
            scatter(to + 16, d.y, least.x, most.y, color);
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void expand_quads(Target target, const Batch& batch, Vec2 origin, float zoom, Bounds uv, Vertex* vertices) {
    MOTES_FOR_TARGET(expand, target)(batch, origin, zoom, uv, vertices);
}

} // namespace motes::detail
#endif
