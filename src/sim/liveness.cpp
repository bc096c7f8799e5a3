// The kernels that age particles, count the living, find those with news and squeeze out the dead.
#include "sim/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liveness.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"
#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void age_kernel(const Block& block, const StepFrame& frame, std::uint8_t* counts) {
    float* const ages = block.columns[Column::age];
    const float* const lives = block.columns[Column::life];
    const V whole_ticks = splat(frame.whole_ticks);
    const V fraction = splat(frame.fraction);
    for (std::size_t group = 0, slots = block.count; group < slots; group += max_lanes) {
        std::size_t living = 0;
        for (std::size_t lane = 0; lane < max_lanes; lane += lane_count) {
            const V age = load(ages + group + lane) + whole_ticks;
            store(ages + group + lane, age);
            living += hn::CountTrue(floats, age + fraction < load(lives + group + lane));
        }
        *counts++ = static_cast<std::uint8_t>(living);
    }
}

std::size_t news_kernel(const Columns& columns, std::size_t slot, std::size_t end, float fraction) {
    const float* const starts = columns[Column::start_age];
    const float* const ages = columns[Column::age];
    const float* const lives = columns[Column::life];
    const Reader hits((Operand(columns[Column::hit_what])));
    for (std::size_t i = slot; i < end; i += lane_count) {
        const Mask has_news = hn::Or(load(ages + i) + splat(fraction) >= load(lives + i), hits(i) > splat(0));
        if (!hn::AllFalse(floats, hn::And(has_news, load(starts + i) >= splat(0)))) {
            return i / max_lanes * max_lanes;
        }
    }
    return end;
}

std::size_t keep_kernel(const Columns& columns, std::size_t slots, float age_offset) {
    const Columns all = columns; // A copy that no store can alias.
    const std::size_t count = all.layout->size();
    const float* const age = columns[Column::age];
    const float* const life = columns[Column::life];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < slots; i += lane_count) {
        // `kept` never passes `i`, so a whole vector can be stored without touching what is still to be read.
        const Compactor compact(load(age + i) + splat(age_offset) < load(life + i));
        for (std::size_t c = 0; c < count; ++c) {
            store(all.at_place(c) + kept, compact(load(all.at_place(c) + i)));
        }
        kept += compact.count();
    }
    return kept;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void age_and_count(const Block& block, const StepFrame& frame, std::uint8_t* counts) {
    MOTES_FOR_TARGET(age_kernel, block.target)(block, frame, counts);
}

std::size_t find_news(Target target, const Columns& columns, std::size_t slot, std::size_t end, float fraction) {
    return MOTES_FOR_TARGET(news_kernel, target)(columns, slot, end, fraction);
}

std::size_t keep_living(Target target, const Columns& columns, std::size_t slots, float age_offset) {
    return MOTES_FOR_TARGET(keep_kernel, target)(columns, slots, age_offset);
}

} // namespace motes::detail
#endif
