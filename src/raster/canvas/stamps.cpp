#include "raster/canvas/painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/canvas/stamps.cpp"
#include <hwy/foreach_target.h>

#include "raster/canvas/stamps-inl.hpp"
#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

std::size_t find_visible_marks(const Batch& batch, std::size_t& next, const Cells& visible, Found& chosen) {
    const V top = splat(static_cast<float>(visible.top));
    const V bottom = splat(static_cast<float>(visible.bottom));
    const V left = splat(static_cast<float>(visible.left));
    const V right = splat(static_cast<float>(visible.right));
    const float* const head_xs = batch.x.data();
    const float* const tail_xs = batch.tail_x.empty() ? head_xs : batch.tail_x.data();
    const float* const heads = batch.y.data();
    const float* const tails = batch.tail_y.empty() ? heads : batch.tail_y.data();
    const std::uint32_t* const extents = batch.extent.data();
    const std::uint32_t* const details = batch.detail.data();
    // A mark that is turned may show its width too. The margin is for rounding to pixels, and for the nudge.
    const U always_turned = word(batch.kind == MarkKind::streaks ? 1 : 0);
    const V margin = splat(batch.kind == MarkKind::quads ? 0.01F : 1.5F);
    std::size_t count = 0;
    std::size_t i = next;
    for (const std::size_t end = batch.size(); i + lane_count <= end && count < marks_at_a_time; i += lane_count) {
        const U extent = hn::LoadU(words, extents + i);
        const auto is_upright = ((hn::LoadU(words, details + i) & word(low_field)) | always_turned) == word(0);
        const U across = hn::ShiftRight<16>(extent) + hn::IfThenZeroElse(is_upright, extent & word(low_field));
        const V reach = convert(across) * splat(1.0F / 32) + margin;
        const V head = load(heads + i);
        const V tail = load(tails + i);
        const V aside = convert(hn::ShiftRight<16>(extent) + (extent & word(low_field))) * splat(1.0F / 32) + margin;
        const V head_x = load(head_xs + i);
        const V tail_x = load(tail_xs + i);
        const Compactor compact(
            hn::And(hn::And(max(head, tail) + reach >= top, min(head, tail) - reach <= bottom),
                    hn::And(max(head_x, tail_x) + aside >= left, min(head_x, tail_x) - aside <= right)));
        const U index = hn::Iota(words, 0) + word(static_cast<std::uint32_t>(i));
        store_pixels(&chosen[count], compact(index));
        count += compact.count();
    }
    for (; i < batch.size() && count < marks_at_a_time; ++i) {
        chosen[count++] = static_cast<std::int32_t>(i);
    }
    next = i;
    return count;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
