// The kernels that count the living and squeeze out the dead.
#include "sim/block.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/compaction.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

void count_kernel(const float* age, const float* life, std::size_t slots, float age_offset, std::uint8_t* counts) {
    for (std::size_t group = 0; group < slots; group += max_lanes) {
        std::size_t living = 0;
        for (std::size_t i = group; i < group + max_lanes; i += lane_count) {
            living += hn::CountTrue(floats, load(age + i) + splat(age_offset) < load(life + i));
        }
        counts[group / max_lanes] = static_cast<std::uint8_t>(living);
    }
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

void count_living(const Block& block, float age_offset, std::uint8_t* counts) {
    const auto kernel = MOTES_FOR_TARGET(count_kernel, block.target);
    kernel(block.columns[Column::age], block.columns[Column::life], block.count, age_offset, counts);
}

std::size_t keep_living(Target target, const Columns& columns, std::size_t slots, float age_offset) {
    return MOTES_FOR_TARGET(keep_kernel, target)(columns, slots, age_offset);
}

} // namespace motes::detail
#endif
