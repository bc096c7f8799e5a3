#include "draw/rungs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/rungs.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void measure_kernel(const RibbonPoints& all, std::size_t count, Vec2 sees) {
    const RibbonPoints points = all; // A copy that no store can alias.
    const PairColumn places = {points.x, points.y};
    const auto flag_if = [](Mask mask, std::uint32_t flag) {
        return bits_of(hn::IfThenElseZero(mask, from_bits(word(flag))));
    };
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Pair at = places[i];
        const Pair step = places[i + 1] - at;
        const V length = step.length();
        const Pair direction = step * (splat(1) / max(length, splat(least_step)));
        PairColumn{points.leaving_x, points.leaving_y}.set(i, direction);
        PairColumn{points.arriving_x, points.arriving_y}.set(i + 1, direction);
        store(points.along + i, length);
        const V width = clamp(load(points.width + i), 0, largest_extent);
        store(points.width + i, width);
        const Pair reach = {splat(sees.x) + width, splat(sees.y) + width};
        const U flags = flag_if(at.x > reach.x, 1) | flag_if(splat(0) - at.x > reach.x, 2) |
                        flag_if(at.y > reach.y, 4) | flag_if(splat(0) - at.y > reach.y, 8) |
                        flag_if(abs(at.x) + abs(at.y) < splat(farthest_mark / 2), RibbonPoints::near_camera) |
                        flag_if(length > splat(least_step), RibbonPoints::has_direction);
        hn::StoreU(flags, words, points.flags + i);
    }
}

// From a point to the right edge, for a width of 2. At a corner it lengthens to keep the width, but at most doubles.
HWY_INLINE Pair mitre(const Pair& arriving, const Pair& leaving) {
    const Pair sum = arriving + leaving;
    const V squared = sum.dot(sum);
    const Mask turns_back = squared < splat(1e-10F);
    return choose(turns_back, arriving, sum * (splat(2) / max(max(squared, hn::Sqrt(squared)), splat(1e-5F)))).across();
}

std::size_t rungs_kernel(const RibbonPoints& all, std::span<const RibbonSpan> ribbons, ColumnStore& marks,
                         std::size_t first) {
    const RibbonPoints points = all;
    const std::size_t stride = marks.capacity();
    float* const start = marks[0] + first;
    float* to = start;
    for (const RibbonSpan ribbon : ribbons) {
        const V per_pixel = splat(low_field / ribbon.length);
        for (std::size_t n = 0; n < ribbon.count; n += lane_count) {
            const std::size_t i = ribbon.first + n;
            const auto put = [&](MarkColumn column, V value) MOTES_INLINE_LAMBDA {
                store(to + static_cast<std::size_t>(column) * stride + n, value);
            };
            const Pair at = PairColumn{points.x, points.y}[i];
            const V width = load(points.width + i);
            const Pair right = mitre(PairColumn{points.arriving_x, points.arriving_y}[i],
                                     PairColumn{points.leaving_x, points.leaving_y}[i]) *
                               (width * splat(0.5F));
            const U extent = round_to_low_bits(width * splat(1 / extent_unit));
            put(MarkColumn::x, at.x - right.x);
            put(MarkColumn::y, at.y - right.y);
            put(MarkColumn::tail_x, at.x + right.x);
            put(MarkColumn::tail_y, at.y + right.y);
            put(MarkColumn::extent, from_bits((extent & word(low_field)) | hn::ShiftLeft<16>(extent)));
            put(MarkColumn::detail,
                from_bits((round_to_low_bits(load(points.along + i) * per_pixel) & word(low_field)) |
                          hn::ShiftLeft<16>(round_to_low_bits(load(points.entry + i)))));
            put(MarkColumn::color, from_bits(hn::LoadU(words, points.color + i)));
        }
        to += ribbon.count;
    }
    return static_cast<std::size_t>(to - start);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

RibbonPoints::RibbonPoints(std::size_t count, Carver& workspace) {
    const std::size_t room = count + 2 * max_lanes;
    for (float** const column : {&x, &y, &width, &entry, &leaving_x, &leaving_y, &arriving_x, &arriving_y, &along}) {
        *column = workspace.take<float>(room);
    }
    color = workspace.take<std::uint32_t>(room);
    flags = workspace.take<std::uint32_t>(room);
}

void measure_steps(Target target, const RibbonPoints& points, std::size_t count, Vec2 sees) {
    MOTES_FOR_TARGET(measure_kernel, target)(points, count, sees);
}

std::size_t write_rungs(Target target, const RibbonPoints& points, std::span<const RibbonSpan> ribbons,
                        ColumnStore& marks, std::size_t first) {
    return MOTES_FOR_TARGET(rungs_kernel, target)(points, ribbons, marks, first);
}

} // namespace motes::detail
#endif
