// The kernel that turns quad marks into vertices.
#include "draw/marks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/expand_quads.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void expand(const Batch& batch, Vec2 origin, float zoom, Bounds uv, Vertex* vertices) {
    const V half_unit = splat(zoom * extent_unit / 2);
    for (std::size_t first = 0; first < batch.size(); first += lane_count) {
        const U extent = hn::LoadU(words, batch.extent.data() + first);
        const U detail = hn::LoadU(words, batch.detail.data() + first);
        const V x = splat(origin.x) + load(batch.x.data() + first) * splat(zoom);
        const V y = splat(origin.y) + load(batch.y.data() + first) * splat(zoom);
        const Turn turn = sin_cos(convert(detail & word(0xFFFF)) * splat(angle_unit));
        // Mirroring swaps the left and right corners, so every quad has the same texture coordinates.
        const V half_width =
            from_bits(bits_of(convert(extent & word(0xFFFF)) * half_unit) | (detail & word(1U << 31U)));
        const V half_height = convert(hn::ShiftRight<16>(extent)) * half_unit;
        const V right_x = half_width * turn.cos;
        const V right_y = half_width * turn.sin;
        const V up_x = half_height * turn.sin;
        const V down_y = half_height * turn.cos;

        std::array<std::array<float, lane_count>, 8> corners;
        store(corners[0].data(), x - right_x + up_x);
        store(corners[1].data(), y - right_y - down_y);
        store(corners[2].data(), x + right_x + up_x);
        store(corners[3].data(), y + right_y - down_y);
        store(corners[4].data(), x + right_x - up_x);
        store(corners[5].data(), y + right_y + down_y);
        store(corners[6].data(), x - right_x - up_x);
        store(corners[7].data(), y - right_y + down_y);
        for (std::size_t i = 0; i < std::min(lane_count, batch.size() - first); ++i) {
            const Color color = batch.color[first + i];
            Vertex* const quad = vertices + 4 * (first + i);
            quad[0] = {corners[0][i], corners[1][i], uv.min.x, uv.min.y, color};
            quad[1] = {corners[2][i], corners[3][i], uv.max.x, uv.min.y, color};
            quad[2] = {corners[4][i], corners[5][i], uv.max.x, uv.max.y, color};
            quad[3] = {corners[6][i], corners[7][i], uv.min.x, uv.max.y, color};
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
