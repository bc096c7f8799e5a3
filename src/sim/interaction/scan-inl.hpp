// Looking through one run's particles where they lie in their pool. Compiled once for each target.

#if defined(MOTES_SIM_INTERACTION_SCAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_INTERACTION_SCAN_INL
#undef MOTES_SIM_INTERACTION_SCAN_INL
#else
#define MOTES_SIM_INTERACTION_SCAN_INL
#endif

#include "sim/storage/pool.hpp"
#include "simd/loops-inl.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

class RunScan {
public:
    /// `fraction` is the run's as its ages were last counted: `start_fraction` until it has been moved in a tick.
    RunScan(const Columns& columns, const Run& run, float fraction)
        : ages_(columns[Column::age]), lives_(columns[Column::life]), first_(run.first), end_(run.end()),
          fraction_(fraction) {}

    HWY_INLINE Mask is_alive(std::size_t i) const { return load(ages_ + i) + splat(fraction_) < load(lives_ + i); }

    /// Calls `visit(first slot, bits)` for each group of max_lanes slots, with a bit for each of the run's own.
    template <class Visit>
    HWY_INLINE void for_each_group(const Visit& visit) const {
        std::uint32_t before = low_bits(first_ % max_lanes);
        for (std::size_t i = first_ / max_lanes * max_lanes; i < end_; i += max_lanes, before = 0) {
            visit(i, low_bits(end_ - i) & ~before);
        }
    }

    /// Calls `visit(slot)` for each, living or not, that passes `test(first slot of a vector)`.
    template <class Test, class Visit>
    HWY_INLINE void for_each(const Test& test, const Visit& visit) const {
        for_each_group([&](std::size_t first, std::uint32_t own) MOTES_INLINE_LAMBDA {
            for (std::uint32_t bits = group_bits(first, test) & own; bits != 0; bits &= bits - 1) {
                visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        });
    }

    template <class Test, class Visit>
    HWY_INLINE void for_each_living(const Test& test, const Visit& visit) const {
        for_each([&](std::size_t i) MOTES_INLINE_LAMBDA { return hn::And(is_alive(i), test(i)); }, visit);
    }

    template <class Test>
    HWY_INLINE std::size_t count_living(const Test& test) const {
        std::size_t count = 0;
        for_each_group([&](std::size_t first, std::uint32_t own) MOTES_INLINE_LAMBDA {
            const auto passes = [&](std::size_t i) MOTES_INLINE_LAMBDA { return hn::And(is_alive(i), test(i)); };
            count += hwy::PopCount(group_bits(first, passes) & own);
        });
        return count;
    }

private:
    const float* ages_;
    const float* lives_;
    std::size_t first_;
    std::size_t end_;
    float fraction_;
};

/// With its edges.
HWY_INLINE Mask is_in_box(const Pair& at, Vec2 low, Vec2 high) {
    return hn::And(hn::And(at.x >= splat(low.x), at.x <= splat(high.x)),
                   hn::And(at.y >= splat(low.y), at.y <= splat(high.y)));
}

/// The number of the cell that a place is in, as an integer that can wrap. `place` is in cells.
HWY_INLINE U cell_number(V place) {
    return hn::BitCast(words, hn::ConvertTo(integers, hn::Floor(clamp(place, -0x1p30F, 0x1p30F))));
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
