// Reading a crowd's neighbours, with one particle to a lane. Compiled once for each target.
//
// A particle adds up its own neighbours in the order of its list, and writes only itself. The blank neighbour adds
// zero. So each pair is worked out twice, but neither the number of lanes nor that of threads can change a bit.

#if defined(MOTES_SIM_INTERACTION_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIM_INTERACTION_RECORDS_INL
#undef MOTES_SIM_INTERACTION_RECORDS_INL
#else
#define MOTES_SIM_INTERACTION_RECORDS_INL
#endif

#include "sim/interaction/crowd.hpp"
#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// A Record in each lane.
struct Records {
    Pair first;
    Pair second;
};

HWY_INLINE void store_records(Record* to, const Pair& first, const Pair& second) {
    hn::StoreInterleaved4(first.x, first.y, second.x, second.y, floats, to->data());
}

HWY_INLINE Records load_records(const Record* from) {
    Records all = {{splat(0), splat(0)}, {splat(0), splat(0)}};
    hn::LoadInterleaved4(floats, from->data(), all.first.x, all.first.y, all.second.x, all.second.y);
    return all;
}

/// The Records of every fourth list. Plain loads and shuffles are quicker than any gather instruction.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, const Record* records, const std::uint32_t* entry) {
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
        return hn::LoadU(tag, reinterpret_cast<const float*>(reinterpret_cast<const std::byte*>(records) + *entry));
    } else {
        const hn::Half<Tag> half;
        return Combine(tag, load_every_fourth(half, records, entry + hn::MaxLanes(half) * NeighbourLists::length),
                       load_every_fourth(half, records, entry));
    }
}

/// `entry` is in the list of a vector's first particle.
HWY_INLINE Records load_neighbours(const Record* records, const std::uint32_t* entry) {
#if HWY_TARGET == HWY_SCALAR
    const Record& record = records[*entry / sizeof(Record)];
    return {{splat(record[0]), splat(record[1])}, {splat(record[2]), splat(record[3])}};
#else
    const hn::Repartition<std::uint64_t, decltype(floats)> pairs;
    const V a = load_every_fourth(floats, records, entry);
    const V b = load_every_fourth(floats, records, entry + NeighbourLists::length);
    const V c = load_every_fourth(floats, records, entry + 2 * NeighbourLists::length);
    const V d = load_every_fourth(floats, records, entry + 3 * NeighbourLists::length);
    const auto unzip = [&](V ab, V cd) MOTES_INLINE_LAMBDA {
        return Pair{hn::BitCast(floats, hn::InterleaveLower(pairs, hn::BitCast(pairs, ab), hn::BitCast(pairs, cd))),
                    hn::BitCast(floats, hn::InterleaveUpper(pairs, hn::BitCast(pairs, ab), hn::BitCast(pairs, cd)))};
    };
    return {unzip(hn::InterleaveLower(floats, a, b), hn::InterleaveLower(floats, c, d)),
            unzip(hn::InterleaveUpper(floats, a, b), hn::InterleaveUpper(floats, c, d))};
#endif
}

/// The longest list of the vector that starts with that particle.
HWY_INLINE std::size_t most_neighbours(const NeighbourLists& lists, std::size_t first) {
    std::uint8_t most = 0;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        most = std::max(most, lists.counts[first + lane]);
    }
    return most;
}

/// A way of its own for each particle, at most half a unit along each axis. It parts those that are exactly in line.
HWY_INLINE Pair stray(std::size_t first, const Pair& at) {
    const V seed = from_bits(mix(hn::Iota(words, static_cast<std::uint32_t>(first)) + bits_of(at.x + at.y)));
    return {random_offset(seed, from_bits(word(0))), random_offset(seed, from_bits(word(mix_first)))};
}

/// Cuts it down to that length, if it is longer.
HWY_INLINE Pair no_longer_than(const Pair& vector, V length) {
    const Mask is_long = vector.dot(vector) > length * length;
    return hn::AllFalse(floats, is_long) ? vector
                                         : choose(is_long, vector * divide_or_zero(length, vector.length()), vector);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
