#include "sim/storage/compaction.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/storage/compaction.cpp"
#include <hwy/foreach_target.h>

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

std::size_t plan_kernel(const float* ages, const float* lives, std::size_t first, std::size_t count, float age_offset,
                        std::size_t to, Move*& moves) {
    Move* move = moves;
    std::size_t place = to;
    const auto is_alive = [=](std::size_t i) { return load(ages + i) + splat(age_offset) < load(lives + i); };
    for (std::size_t done = 0; done < count; done += max_lanes) {
        const std::uint32_t kept = group_bits(first + done, is_alive) & low_bits(count - done);
        *move = {static_cast<std::uint32_t>(first + done), static_cast<std::uint32_t>(place), kept};
        move += kept != 0 ? 1 : 0;
        place += hwy::PopCount(kept);
    }
    moves = move;
    return place - to;
}

void replay_kernel(std::span<const Move> moves, const float* from, float* to, float blank) {
    for (const Move move : moves) {
        float* place = to + move.to;
        if (move.kept == 0) {
            sweep<false>(max_lanes, [=](std::size_t lane) { store(place + lane, splat(blank)); });
            continue;
        }
        HWY_UNROLL(4)
        for (std::size_t lane = 0; lane < max_lanes; lane += lane_count) {
            const Compactor compact(move.kept >> lane);
            store(place, compact(load(from + move.from + lane)));
            place += compact.count();
        }
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

std::size_t plan_compaction(Target target, const Columns& columns, std::size_t first, std::size_t count,
                            float age_offset, std::size_t to, Move*& moves) {
    return MOTES_FOR_TARGET(plan_kernel, target)(columns[Column::age], columns[Column::life], first, count, age_offset,
                                                 to, moves);
}

void replay_moves(Target target, std::span<const Move> moves, const float* from, float* to, float blank) {
    MOTES_FOR_TARGET(replay_kernel, target)(moves, from, to, blank);
}

} // namespace motes::detail
#endif
