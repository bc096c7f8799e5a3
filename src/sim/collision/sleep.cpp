#include "sim/collision/sleep.hpp"

#include "sim/collision/broad_phase.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/sleep.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/tile_window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

using Of = ContactOperand;

// Where some of a block's particles lie, and their keys.
class Beds {
public:
    Beds(const ContactBlock& block, Operand x, Operand y, float* scratch)
        : block_(block), x_(x), y_(y), radii_(block[Of::radius]), floors_(block[Of::floor]),
          keys_(block.output(Of::rest_key)), packet_{scratch, block.slots, true}, scratch_(scratch),
          settings_(
              detail::mix(static_cast<std::uint32_t>(block.def().mask * 4 + static_cast<int>(block.def().type)))) {}

    bool lies_on_borrowed_grids() const { return block_.colliders.tree().has_any(borrowed_grids); }

    // Must come before the two that follow. `is_wanted(keys)` picks the particles.
    template <class Test>
    HWY_INLINE void make_boxes(const Test& is_wanted) const {
        for (std::size_t i = 0; i < block_.slots; i += lane_count) {
            const Pair at = {x_(i), y_(i)};
            packet_.set(i, is_wanted(bits_of(load(keys_ + i))), at, at,
                        radii_(i) * splat(1.5F) + splat(8) * skin_at(at));
        }
    }

    void wake_near_changes() const {
        const BoxTree& changes = block_.colliders.changes();
        search_tree(
            changes, changes.root(), block_.def().mask, packet_, [&](const BoxTree::Node& leaf, const Packet& some) {
                for (std::size_t i = 0; i < some.count; i += lane_count) {
                    for_each_lane(some.meets(i, leaf.box), [&](std::size_t lane) { keys_[some.slot(i + lane)] = 0; });
                }
            });
    }

    // One that lies on too many tiles for one read stays awake.
    void read_tiles() {
        float* const tiles = scratch_ + search_room;
        std::fill_n(tiles, block_.slots, 0.0F);
        tiles_ = Operand::column(tiles);
        const BoxTree& tree = block_.colliders.tree();
        search_tree(tree, tree.root(), borrowed_grids, packet_, [&](const BoxTree::Node& leaf, const Packet& some) {
            if ((leaf.categories & block_.def().mask) != 0) {
                add_tiles(block_.colliders.shape_of(block_.colliders.part(leaf.item)), some, tiles);
            }
        });
    }

    // It is odd, so it is neither 0 nor `drowsy`.
    HWY_INLINE U key(std::size_t i) const {
        const U place = bits_of(x_(i) + splat(0)) + bits_of(y_(i) + splat(0)) * word(mix_first);
        const U size = bits_of(radii_(i) + splat(0)) + bits_of(floors_(i) + splat(0)) * word(mix_second);
        const U sum = place + size * word(mix_first * mix_first) + bits_of(Reader(tiles_)(i)) + word(settings_);
        return sum + sum + word(1);
    }

private:
    HWY_INLINE void add_tiles(const Shape& grid, const Packet some, float* sums) const {
        const TileWindow window(grid, some, scratch_ + packet_room);
        for (std::size_t i = 0; i < some.count; i += lane_count) {
            const U tiles = window.read(some, i);
            const V salt = from_bits(tiles * word(mix_second * mix_second));
            if (some.is_whole_block) {
                store(sums + i, from_bits(bits_of(load(sums + i)) + bits_of(salt)));
            } else {
                const LaneValues salts(salt);
                for_each_lane(hn::Not(is_equal(tiles, word(0))), [&](std::size_t lane) {
                    float& sum = sums[some.slot(i + lane)];
                    const std::uint32_t bits =
                        bit_copy<std::uint32_t>(sum) + bit_copy<std::uint32_t>(salts.values[lane]);
                    std::memcpy(&sum, &bits, sizeof bits);
                });
            }
            for_each_lane(is_equal(tiles, word(many_tiles)), [&](std::size_t lane) { keys_[some.slot(i + lane)] = 0; });
        }
    }

    const ContactBlock& block_;
    Reader x_, y_, radii_, floors_;
    Operand tiles_ = zero_operand;
    float* keys_;
    Packet packet_;
    float* scratch_;
    std::uint32_t settings_;
};

// What a step would do to particles that began it at rest.
struct Press {
    Pair way;
    Pair velocity;
    Pair flow;
    Pair acceleration;
    V friction;
    V dt;
};

// Those of `sleeps` that stay where they are. The tests for friction are those of SweepSolver::slide.
template <bool has_flow>
HWY_INLINE Mask keep_held(Mask sleeps, U cone_bits, const Press& press) {
    const auto part = [](U high_half) { return convert(high_half) * splat(-0x1p-16F / RestCone::steps); };
    const Pair down = {part(hn::ShiftLeft<16>(cone_bits)), part(cone_bits & word(0xFFFF0000))};
    const V cosine_squared = down.dot(down);
    const auto grips = [&](const Pair& slip, V load) {
        return abs(slip.x * down.y - slip.y * down.x) <= press.friction * load;
    };
    Mask is_gripped = grips(press.velocity, press.velocity.dot(down));
    if constexpr (has_flow) {
        is_gripped = hn::And(
            is_gripped,
            grips(press.flow, max((press.flow + press.acceleration * constant(grip_seconds)).dot(down), splat(0))));
    }
    const Mask is_gentle =
        hn::And(sides_of(press.velocity) <= splat(1) + splat(3) * sides_of(press.acceleration) * press.dt,
                hn::And(press.way.dot(down) >= splat(0), cosine_squared < splat(RestCone::longest)));
    if (hn::AllFalse(floats, hn::AndNot(hn::And(is_gentle, is_gripped), sleeps))) {
        return sleeps;
    }
    const Pair pull = press.velocity + press.flow;
    const V depth = pull.dot(down);
    const Mask is_in_cone = depth * abs(depth) > pull.dot(pull) * cosine_squared * cosine_squared;
    const Mask is_left_alone = sides_of(press.way) + sides_of(press.velocity) + sides_of(press.flow) == splat(0);
    return hn::And(sleeps, hn::Or(hn::And(is_gentle, hn::Or(is_gripped, is_in_cone)),
                                  hn::Or(is_left_alone, cosine_squared == splat(0))));
}

// Returns whether any that is alive is awake. The keys are compared in a loop of their own, which spares registers.
template <bool has_flow>
bool hold(const ContactBlock& block, const Beds beds, float* marks) {
    float* const keys = block.output(Of::rest_key);
    const auto check_key = [=](std::size_t i, V homing) MOTES_INLINE_LAMBDA {
        store(keys + i, hn::IfThenElseZero(hn::And(is_equal(bits_of(load(keys + i)), beds.key(i)), homing == splat(0)),
                                           load(keys + i)));
    };
    sweep<false>(block.slots, check_key, Reader(block[Of::homing]));

    const auto output = [&](Of x) { return PairColumn{block.output(x), block.output(after(x))}; };
    Mask has_awake = mask_of(false);
    const auto hold_vector = [keys, marks, &has_awake, places = output(Of::x), velocities = output(Of::vx),
                              flows = output(Of::flow_x), starts = PairReader(block, Of::from_x),
                              winds = PairReader(block, Of::flow_x), accelerations = PairReader(block, Of::ax),
                              frictions = Reader(block[Of::friction]), steps = Reader(block[Of::dt]),
                              cones = block.output(Of::rest_cone)](std::size_t i, V start_age) MOTES_INLINE_LAMBDA {
        Mask sleeps = hn::Not(is_equal(bits_of(load(keys + i)), word(0)));
        if (!hn::AllFalse(floats, sleeps)) {
            const Pair zero = {splat(0), splat(0)};
            const Pair from = starts(i);
            const Press press = {places[i] - from, velocities[i], has_flow ? winds(i) : zero,
                                 accelerations(i), frictions(i),  steps(i)};
            sleeps = keep_held<has_flow>(sleeps, bits_of(load(cones + i)), press);
            places.set(i, choose(sleeps, from, places[i]));
            velocities.set(i, choose(sleeps, zero, press.velocity));
            if (has_flow && flows.x != nullptr && flows.y != nullptr) {
                flows.set(i, choose(sleeps, zero, press.flow));
            }
            store(keys + i, hn::IfThenElseZero(sleeps, load(keys + i)));
        }
        const Mask is_awake = hn::AndNot(sleeps, start_age >= splat(0));
        store(marks + i, select(is_awake, splat(mark_clear), splat(mark_done)));
        has_awake = hn::Or(has_awake, is_awake);
    };
    sweep<false>(block.slots, hold_vector, Reader(block[Of::start_age]));
    return !hn::AllFalse(floats, has_awake);
}

template <class Test>
HWY_INLINE bool has_any_key(const ContactBlock& block, const Test& is_wanted) {
    const float* const keys = block.output(Of::rest_key);
    Mask found = is_wanted(bits_of(load(keys)));
    for (std::size_t i = lane_count; i < block.slots; i += lane_count) {
        found = hn::Or(found, is_wanted(bits_of(load(keys + i))));
    }
    return !hn::AllFalse(floats, found);
}

} // namespace

bool hold_those_asleep(const ContactBlock& block, float* marks, float* scratch) {
    const auto is_asleep = [](U keys) { return hn::Not(is_equal(keys, word(0))); };
    float* const keys = block.output(Of::rest_key);
    const bool sees_changes = block.sees_motion && block.colliders.has_changes();
    if (keys != nullptr && sees_changes && block.colliders.has_changed_everywhere()) {
        std::fill_n(keys, block.slots, 0.0F);
    }
    if (keys == nullptr || !has_any_key(block, is_asleep)) {
        const auto mark = [marks](std::size_t i, V start_age) MOTES_INLINE_LAMBDA {
            store(marks + i, select(start_age >= splat(0), splat(mark_clear), splat(mark_done)));
        };
        sweep(block.slots, mark, Reader(block[Of::start_age]));
        return true;
    }
    Beds beds(block, block[Of::from_x], block[Of::from_y], scratch);
    if (sees_changes || beds.lies_on_borrowed_grids()) {
        beds.make_boxes(is_asleep);
    }
    if (sees_changes) {
        beds.wake_near_changes();
    }
    if (beds.lies_on_borrowed_grids()) {
        beds.read_tiles();
    }
    const bool has_flow = !block[Of::flow_x].is(0) || !block[Of::flow_y].is(0);
    return has_flow ? hold<true>(block, beds, marks) : hold<false>(block, beds, marks);
}

void give_keys(const ContactBlock& block, float* scratch) {
    const auto is_drowsy = [](U keys) { return is_equal(keys, word(drowsy)); };
    float* const keys = block.output(Of::rest_key);
    if (keys == nullptr || !has_any_key(block, is_drowsy)) {
        return;
    }
    Beds beds(block, Operand::column(block.output(Of::x)), Operand::column(block.output(Of::y)), scratch);
    if (beds.lies_on_borrowed_grids()) {
        beds.make_boxes(is_drowsy);
        beds.read_tiles();
    }
    for (std::size_t i = 0; i < block.slots; i += lane_count) {
        store(keys + i, select(is_drowsy(bits_of(load(keys + i))), from_bits(beds.key(i)), load(keys + i)));
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

bool hold_sleepers(const ContactBlock& block, float* marks, float* scratch) {
    return MOTES_FOR_TARGET(hold_those_asleep, block.target)(block, marks, scratch);
}

void put_to_sleep(const ContactBlock& block, float* scratch) {
    MOTES_FOR_TARGET(give_keys, block.target)(block, scratch);
}

} // namespace motes::detail
#endif
