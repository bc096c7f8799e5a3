#include "sim/events/find_events.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/events/find_events.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

std::size_t find_events_kernel(const Columns& columns, std::size_t slot, std::size_t end, float fraction) {
    const float* const starts = columns[Column::start_age];
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    const Reader hits((Operand(columns[Column::hit_what])));
    for (std::size_t i = slot; i < end; i += lane_count) {
        const Mask has_event = hn::Or(load(ages + i) + splat(fraction) >= load(lives + i), hits(i) > splat(0));
        if (!hn::AllFalse(floats, hn::And(has_event, load(starts + i) >= splat(0)))) {
            return i / max_lanes * max_lanes;
        }
    }
    return end;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

std::size_t find_events(Target target, const Columns& columns, std::size_t slot, std::size_t end, float fraction) {
    return MOTES_FOR_TARGET(find_events_kernel, target)(columns, slot, end, fraction);
}

} // namespace motes::detail
#endif
