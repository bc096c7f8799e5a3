// Keeping some of the lanes of a vector.

#if defined(MOTES_SIMD_COMPACTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SIMD_COMPACTOR_INL
#undef MOTES_SIMD_COMPACTOR_INL
#else
#define MOTES_SIMD_COMPACTOR_INL
#endif

#include "simd/loops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

/// Moves the chosen lanes of a vector to its front, in order. Lanes past `count()` hold junk that differs by target.
/// Highway's own Compress builds its permutation anew for each column, or stores through a slow instruction.
class Compactor {
public:
    /// `keep` has a bit for each lane, and any above those are ignored.
    HWY_INLINE explicit Compactor(std::uint32_t keep)
        : count_(hwy::PopCount(keep & low_bits(lane_count))), order_(order_for(keep & low_bits(lane_count))) {}
    HWY_INLINE explicit Compactor(Mask keep) : Compactor(lane_bits(keep)) {}

    std::size_t count() const { return count_; }
    HWY_INLINE V operator()(V value) const { return order_(value); }
    HWY_INLINE U operator()(U value) const { return bits_of((*this)(from_bits(value))); }

    /// The numbers of the chosen lanes, at the front. `keep` has no other bits.
    static HWY_INLINE U order_for(std::uint32_t keep) {
        if constexpr (lane_count > 8) {
            const std::array<std::uint8_t, 8> packed = {static_cast<std::uint8_t>(keep),
                                                        static_cast<std::uint8_t>(keep >> 8U)};
            return hn::BitCast(words, hn::Compress(hn::Iota(integers, 0), hn::LoadMaskBits(integers, packed.data())));
        } else {
            return hn::BitCast(words, hn::LoadU(integers, orders[keep].data()));
        }
    }

private:
    // For each mask of eight bits, the positions of its set bits.
    static constexpr auto orders = [] {
        std::array<std::array<std::int32_t, 8>, 256> table{};
        for (unsigned mask = 0; mask < table.size(); ++mask) {
            std::size_t count = 0;
            for (std::int32_t lane = 0; lane < 8; ++lane) {
                if ((mask >> lane & 1U) != 0) {
                    table[mask][count++] = lane;
                }
            }
        }
        return table;
    }();

    std::size_t count_;
    Permutation order_;
};

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
