#include "sim/events/find_events.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/events/find_events.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

std::size_t find_events_kernel(const float* flags, std::size_t first, std::size_t end, std::uint32_t* found) {
    std::size_t count = 0;
    for (std::size_t i = first; i < end; i += lane_count) {
        const Compactor compact(lane_bits(load(flags + i) > splat(0)) & low_bits(end - i));
        hn::StoreU(compact(hn::Iota(words, 0) + word(static_cast<std::uint32_t>(i))), words, found + count);
        count += compact.count();
    }
    return count;
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

std::size_t find_events(Target target, const float* flags, std::size_t first, std::size_t end, std::uint32_t* found) {
    return MOTES_FOR_TARGET(find_events_kernel, target)(flags, first, end, found);
}

} // namespace motes::detail
#endif
