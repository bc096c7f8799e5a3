// Taking the boxes of many particles down a BoxTree together. Compiled once for each target.

#if defined(MOTES_COLLISION_PACKETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_COLLISION_PACKETS_INL
#undef MOTES_COLLISION_PACKETS_INL
#else
#define MOTES_COLLISION_PACKETS_INL
#endif

#include "sim/collision/box_tree.hpp"
#include "sim/collision/contact_block.hpp"
#include "sim/collision/narrow_phase.hpp"

#include "simd/compactor-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {

HWY_INLINE V constant(double value) {
    return splat(static_cast<float>(value));
}

HWY_INLINE Pair constant(Point point) {
    return {splat(to_float(point.x)), splat(to_float(point.y))};
}

HWY_INLINE Mask mask_of(bool is_so) {
    return splat(is_so ? 1 : 0) > splat(0);
}

HWY_INLINE Mask is_equal(U a, U b) {
    return hn::RebindMask(floats, a == b);
}

/// All of a lane's bits where the mask is set, and none elsewhere.
HWY_INLINE U where(Mask mask) {
    return bits_of(hn::VecFromMask(floats, mask));
}

/// The sum of its sides, which is no less than its length.
HWY_INLINE V sides_of(const Pair& vector) {
    return abs(vector.x) + abs(vector.y);
}

HWY_INLINE V skin_at(const Pair& place) {
    return max(max(abs(place.x), abs(place.y)) * constant(skin_per_pixel), constant(least_skin));
}

/// A point that one float cannot hold.
class Origin {
public:
    HWY_INLINE explicit Origin(Point place) : most_(constant(place)), rest_(constant(place - rounded(place))) {}
    HWY_INLINE Pair to(const Pair& point) const { return point - most_ - rest_; }

private:
    Pair most_;
    Pair rest_;
};

/// Reads two operands that are an x and a y.
struct PairReader {
    HWY_INLINE PairReader(const ContactBlock& block, ContactOperand first) : x(block[first]), y(block[after(first)]) {}
    HWY_INLINE Pair operator()(std::size_t index) const { return {x(index), y(index)}; }

    Reader x;
    Reader y;
};

/// Calls `visit(lane)` for each that is set.
template <class Visit>
HWY_INLINE void for_each_lane(Mask mask, const Visit& visit) {
    for (std::uint32_t bits = lane_bits(mask) & low_bits(lane_count); bits != 0; bits &= bits - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

/// A vector, for reading lane by lane.
struct LaneValues {
    HWY_INLINE explicit LaneValues(V vector) { store(values.data(), vector); }
    float operator[](std::size_t lane) const { return values[lane]; }

    std::array<float, lane_count> values;
};

/// The boxes of some of a block's particles, side by side. One whose low x is NaN meets nothing.
struct Packet {
    static constexpr std::size_t columns = 5;

    float* cells;
    std::size_t count;   ///< A multiple of lane_count.
    bool is_whole_block; ///< If not, its last column has their slots, as integers.

    /// With a vector to spare, for the stores that overrun.
    std::size_t stride() const { return count + lane_count; }
    float* column(std::size_t index) const { return cells + index * stride(); }
    PairColumn lows() const { return {column(0), column(1)}; }
    PairColumn highs() const { return {column(2), column(3)}; }

    /// Fills in a vector of them. A particle for which `is_wanted` is not set gets a box that meets nothing.
    HWY_INLINE void set(std::size_t i, Mask is_wanted, const Pair& a, const Pair& b, V margin) const {
        const V nowhere = splat(std::numeric_limits<float>::quiet_NaN());
        lows().set(i, {select(is_wanted, min(a.x, b.x) - margin, nowhere), min(a.y, b.y) - margin});
        highs().set(i, {max(a.x, b.x) + margin, max(a.y, b.y) + margin});
    }

    HWY_INLINE Mask meets(std::size_t i, const TreeBox& box) const {
        return hn::And(hn::And(load(column(0) + i) <= splat(box.max.x), load(column(1) + i) <= splat(box.max.y)),
                       hn::And(load(column(2) + i) >= splat(box.min.x), load(column(3) + i) >= splat(box.min.y)));
    }

    HWY_INLINE U slots(std::size_t i) const {
        return is_whole_block ? hn::Iota(words, 0) + word(static_cast<std::uint32_t>(i)) : bits_of(load(column(4) + i));
    }

    std::size_t slot(std::size_t i) const { return is_whole_block ? i : bit_copy<std::uint32_t>(column(4)[i]); }

    HWY_INLINE V read(const Operand& operand, std::size_t i) const {
        return is_whole_block || !operand.varies() ? Reader(operand)(i) : gather_lanes(operand.cells, slots(i));
    }
};

/// How many floats a Packet of a whole block takes, with all that a search makes from it.
inline constexpr std::size_t packet_room = Packet::columns * (2 * block_size + 32 * max_lanes);

/// The part of a packet for which `test(index)` is set, if that is no more than half of it; or else the same packet. So
/// those that a search holds at once take no more room together than the first.
template <class Test>
HWY_INLINE Packet narrowed(const Packet packet, const Test& test) {
    std::array<std::uint16_t, block_size / lane_count> kept;
    std::size_t count = 0;
    for (std::size_t i = 0; i < packet.count; i += lane_count) {
        kept[i / lane_count] = static_cast<std::uint16_t>(lane_bits(test(i)) & low_bits(lane_count));
        count += hwy::PopCount(kept[i / lane_count]);
    }
    const Packet part = {packet.column(Packet::columns), round_up(count, lane_count), false};
    if (count == 0 || 2 * part.count > packet.count) {
        return count == 0 ? part : packet;
    }
    std::size_t done = 0;
    for (std::size_t i = 0; done < count; i += lane_count) {
        if (kept[i / lane_count] != 0) {
            const Compactor compact(kept[i / lane_count]);
            for (std::size_t k = 0; k < 4; ++k) {
                store(part.column(k) + done, compact(load(packet.column(k) + i)));
            }
            store(part.column(4) + done, from_bits(compact(packet.slots(i))));
            done += compact.count();
        }
    }
    store(part.column(0) + done, splat(std::numeric_limits<float>::quiet_NaN()));
    store(part.column(4) + done, splat(0));
    return part;
}

/// Calls `visit(leaf, some)` for each leaf of a category in `mask` that any of the boxes meets, in no fixed order.
/// `some` has all that do, and may have others. `tried` is the box to which the packet has already been narrowed.
template <class Visit>
void search_tree(const BoxTree& tree, const BoxTree::Node& node, int mask, const Packet& packet, const Visit& visit,
                 const TreeBox* tried = nullptr) {
    if ((node.categories & mask) == 0) {
        return;
    }
    // A level's grid or ground gives its own box to every branch above it.
    const auto meets = [packet, box = node.box](std::size_t i) MOTES_INLINE_LAMBDA { return packet.meets(i, box); };
    const Packet some = tried != nullptr && *tried == node.box ? packet : narrowed(packet, meets);
    if (some.count > 0 && node.is_leaf()) {
        visit(node, some);
    } else if (some.count > 0) {
        search_tree(tree, tree[node.children[0]], mask, some, visit, &node.box);
        search_tree(tree, tree[node.children[1]], mask, some, visit, &node.box);
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
