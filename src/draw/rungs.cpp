#include "draw/rungs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/rungs.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

namespace {

constexpr float least_step = 0.02F;
// Sums wrap round, so only a ribbon that is more than two million pixels long has its sprite stretched unevenly.
constexpr float units_per_pixel = 1024;

// Each lane gets the sum of those up to it.
HWY_INLINE U running_sum(U values) {
    const auto lanes = hn::Iota(integers, 0);
    HWY_UNROLL(4)
    for (int by = 1; by < static_cast<int>(lane_count); by *= 2) {
        const auto from = lanes - hn::Set(integers, by);
        const Permutation earlier(hn::BitCast(words, from) & word(lane_count - 1));
        const Mask is_missing = hn::RebindMask(floats, from < hn::Zero(integers));
        values = values + bits_of(hn::IfThenZeroElse(is_missing, earlier(from_bits(values))));
    }
    return values;
}

// From a point to the right edge, for a width of 2. At a corner it lengthens to keep the width, but at most doubles.
HWY_INLINE Pair mitre(const Pair& arriving, const Pair& leaving) {
    const Pair sum = arriving + leaving;
    const V squared = sum.dot(sum);
    const Mask turns_back = squared < splat(1e-10F);
    return choose(turns_back, arriving, sum * (splat(2) / max(max(squared, sqrt(squared)), splat(1e-5F)))).across();
}

// A rung's middle, and the way from there to its right end.
HWY_INLINE std::array<Pair, 2> rung_at(const RibbonPoints& points, std::size_t i, V width) {
    const Pair at = PairColumn{points.x, points.y}[i];
    if (points.blade_x != nullptr) {
        const auto half = [i](const float* column) MOTES_INLINE_LAMBDA {
            return clamp(load(column + i), -largest_extent, largest_extent) * splat(0.5F);
        };
        const Pair to_middle = {half(points.blade_x), half(points.blade_y)};
        return {at + to_middle, to_middle * splat(-1)};
    }
    return {at, mitre(PairColumn{points.arriving_x, points.arriving_y}[i],
                      PairColumn{points.leaving_x, points.leaving_y}[i]) *
                    (width * splat(0.5F))};
}

} // namespace

StepSummary measure_kernel(const RibbonPoints& all, std::size_t count, Vec2 camera) {
    const RibbonPoints points = all; // A copy that no store can alias.
    const PairColumn places = {points.x, points.y};
    const Pair from = {splat(camera.x), splat(camera.y)};
    const Permutation last_lane(word(lane_count - 1));
    U total = word(0);
    std::size_t short_steps = 0;
    bool all_near = true;
    points.along[0] = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Pair at = places[i] - from;
        const Pair step = (places[i + 1] - from) - at;
        places.set(i, at);
        const V length = step.length();
        const Pair direction = step * (splat(1) / max(length, splat(least_step)));
        PairColumn{points.leaving_x, points.leaving_y}.set(i, direction);
        PairColumn{points.arriving_x, points.arriving_y}.set(i + 1, direction);
        store(points.width + i, clamp(load(points.width + i), 0, largest_extent));

        const V units = clamp(length * splat(units_per_pixel) + splat(0.5F), 0, 0x1p30F);
        const U sums = total + running_sum(hn::BitCast(words, hn::ConvertTo(integers, units)));
        hn::StoreU(sums, words, points.along + i + 1);
        total = bits_of(last_lane(from_bits(sums)));

        const std::uint32_t real = low_bits(std::min(count - i, lane_count));
        const Compactor shorts(~lane_bits(length > splat(least_step)) & real);
        hn::StoreU(shorts(hn::Iota(words, 0) + word(static_cast<std::uint32_t>(i))), words,
                   points.short_steps + short_steps);
        short_steps += shorts.count();
        all_near &= (~lane_bits(abs(at.x) + abs(at.y) < splat(farthest_mark / 2)) & real) == 0;
    }
    return {short_steps, all_near};
}

std::size_t rungs_kernel(const RibbonPoints& all, std::span<const RibbonSpan> ribbons, ColumnStore& marks,
                         std::size_t first) {
    const RibbonPoints points = all;
    const std::size_t stride = marks.capacity();
    float* const start = marks[0] + first;
    float* to = start;
    for (const RibbonSpan ribbon : ribbons) {
        const std::uint32_t origin = points.along[ribbon.first];
        const auto length = static_cast<std::int32_t>(points.along[ribbon.first + ribbon.count - 1] - origin);
        const V per_unit = splat(low_field / static_cast<float>(std::max(length, 1)));
        for (std::size_t n = 0; n < ribbon.count; n += lane_count) {
            const std::size_t i = ribbon.first + n;
            const auto put = [&](MarkColumn column, V value) MOTES_INLINE_LAMBDA {
                store(to + static_cast<std::size_t>(column) * stride + n, value);
            };
            const V width = load(points.width + i);
            const auto [at, right] = rung_at(points, i, width);
            const U extent = round_to_low_bits(width * splat(1 / extent_unit));
            put(MarkColumn::x, at.x - right.x);
            put(MarkColumn::y, at.y - right.y);
            put(MarkColumn::tail_x, at.x + right.x);
            put(MarkColumn::tail_y, at.y + right.y);
            put(MarkColumn::extent, from_bits((extent & word(low_field)) | hn::ShiftLeft<16>(extent)));
            put(MarkColumn::detail,
                from_bits((round_to_low_bits(convert(hn::LoadU(words, points.along + i) - word(origin)) * per_unit) &
                           word(low_field)) |
                          hn::ShiftLeft<16>(round_to_low_bits(load(points.entry + i)))));
            put(MarkColumn::color, load(points.color + i));
        }
        for (std::size_t k = 0; k < mark_values && points.values[0] != nullptr; ++k) {
            std::copy_n(points.values[k] + ribbon.first, ribbon.count,
                        to + static_cast<std::size_t>(value_column(k)) * stride);
        }
        to += ribbon.count;
    }
    return static_cast<std::size_t>(to - start);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

RibbonPoints::RibbonPoints(std::size_t count, bool has_blade, bool has_values, Carver& workspace) {
    const std::size_t room = count + 2 * max_lanes;
    for (float** const column : {&x, &y, &width, &color, &entry, &leaving_x, &leaving_y, &arriving_x, &arriving_y}) {
        *column = workspace.take<float>(room);
    }
    if (has_blade) {
        blade_x = workspace.take<float>(room);
        blade_y = workspace.take<float>(room);
    }
    for (std::size_t k = 0; k < mark_values && has_values; ++k) {
        values[k] = workspace.take<float>(room);
    }
    along = workspace.take<std::uint32_t>(room);
    short_steps = workspace.take<std::uint32_t>(room);
}

StepSummary measure_steps(Target target, const RibbonPoints& points, std::size_t count, Vec2 camera) {
    return MOTES_FOR_TARGET(measure_kernel, target)(points, count, camera);
}

std::size_t write_rungs(Target target, const RibbonPoints& points, std::span<const RibbonSpan> ribbons,
                        ColumnStore& marks, std::size_t first) {
    return MOTES_FOR_TARGET(rungs_kernel, target)(points, ribbons, marks, first);
}

} // namespace motes::detail
#endif
