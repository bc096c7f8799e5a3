#include "sim/motion/ageing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/ageing.cpp"
#include <hwy/foreach_target.h>

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

namespace {

template <class Read>
HWY_INLINE void age_with(const Block& block, Read whole_ticks, Read fraction, std::uint16_t* living) {
    const auto is_alive = [ages = block.columns[Column::age], lives = block.columns[Column::life], whole = whole_ticks,
                           part = fraction](std::size_t i) MOTES_INLINE_LAMBDA {
        const V age = load(ages + i) + whole(i);
        store(ages + i, age);
        return age + part(i) < load(lives + i);
    };
    // With how many are alive before each group, any piece is counted without a loop.
    struct Group {
        std::uint16_t bits, before;
    };
    std::array<Group, block_size / max_lanes + 1> groups;
    std::size_t total = 0;
    for (std::size_t first = 0, slots = block.slots; first < slots; first += max_lanes) {
        const std::uint32_t bits = group_bits(first, is_alive);
        groups[first / max_lanes] = {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(total)};
        total += hwy::PopCount(bits);
    }
    groups[block.slots / max_lanes] = {0, static_cast<std::uint16_t>(total)};
    const auto alive_before = [&](std::size_t slot) {
        const Group group = groups[slot / max_lanes];
        return group.before + hwy::PopCount(group.bits & low_bits(slot % max_lanes));
    };
    for (const Piece& piece : block.pieces) {
        *living++ = static_cast<std::uint16_t>(alive_before(piece.end()) - alive_before(piece.first));
    }
}

} // namespace

void age_kernel(const Block& block, Operand whole_ticks, Operand fraction, std::uint16_t* living) {
    if (is_tuned_target && !whole_ticks.varies() && !fraction.varies()) {
        age_with(block, ConstantReader(whole_ticks), ConstantReader(fraction), living);
    } else {
        age_with(block, Reader(whole_ticks), Reader(fraction), living);
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void age_and_count(Target target, const Block& block, Operand whole_ticks, Operand fraction, std::uint16_t* living) {
    MOTES_FOR_TARGET(age_kernel, target)(block, whole_ticks, fraction, living);
}

} // namespace motes::detail
#endif
