#include "sim/motion/ageing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/ageing.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void age_kernel(const Block& block, const StepContext& context, std::uint8_t* counts) {
    float* const ages = block.columns[Column::age];
    const float* const lives = block.columns[Column::life];
    const V whole_ticks = splat(context.whole_ticks);
    const V fraction = splat(context.fraction);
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

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void age_and_count(const Block& block, const StepContext& context, std::uint8_t* counts) {
    MOTES_FOR_TARGET(age_kernel, block.target)(block, context, counts);
}

} // namespace motes::detail
#endif
