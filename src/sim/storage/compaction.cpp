#include "sim/storage/compaction.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/storage/compaction.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

std::size_t compact_kernel(const Columns& columns, std::size_t slots, float age_offset) {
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

std::size_t compact_run(Target target, const Columns& columns, std::size_t slots, float age_offset) {
    assert(slots % max_lanes == 0);
    return MOTES_FOR_TARGET(compact_kernel, target)(columns, slots, age_offset);
}

} // namespace motes::detail
#endif
