#include "sim/collision/broad_phase.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collision/broad_phase.cpp"
#include <hwy/foreach_target.h>

#include "sim/collision/face_casts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::detail::HWY_NAMESPACE {
namespace {

static_assert(packet_room + TileWindow::room <= search_room);

// One part of a collider, and the particles that a search has brought to it.
class PartTest {
public:
    PartTest(const ContactBlock& block, const Paths& paths, const BoxTree::Node& leaf, const Packet& packet,
             float* marks, const Faces& faces)
        : paths_(paths), box_(leaf.box), packet_(packet), part_(block.colliders.part(leaf.item)),
          shape_(block.colliders.shape_of(part_)),
          motion_(block.sees_motion ? block.colliders.motion_of(part_.collider) : nullptr), marks_(marks),
          faces_(faces) {}

    void run(float* window_room) const {
        if (shape_.solid.kind != Solid::Kind::grid) {
            for_each_vector([&](std::size_t i, const Ways& ways, Mask is_wanted, Mask is_in_doubt)
                                MOTES_INLINE_LAMBDA { mark(i, cast_at_solid(shape_, ways), is_wanted, is_in_doubt); });
            return;
        }
        if (motion_ != nullptr && !shape_.data->owns_tiles()) { // A window would not reach far enough.
            for_each_vector([&](std::size_t i, const Ways& ways, Mask is_wanted, Mask /*is_in_doubt*/)
                                MOTES_INLINE_LAMBDA {
                                    mark(i, {is_wanted, is_wanted, ways.from, ways.reach}, is_wanted, is_wanted);
                                });
            return;
        }
        const TileWindow window(shape_, packet_, window_room);
        for_each_vector([&](std::size_t i, const Ways& ways, Mask is_wanted, Mask is_in_doubt) MOTES_INLINE_LAMBDA {
            if (const GridCast cast(shape_, window, ways, is_wanted); !hn::AllFalse(floats, cast.has_tiles())) {
                mark(i, cast.result(), is_wanted, is_in_doubt);
            }
        });
    }

private:
    template <class Visit>
    HWY_INLINE void for_each_vector(const Visit& visit) const {
        const Packet packet = packet_;
        for (std::size_t i = 0; i < packet.count; i += lane_count) {
            const Mask is_wanted = packet.meets(i, box_);
            if (hn::AllFalse(floats, is_wanted)) {
                continue;
            }
            const Pair from = {packet.read(paths_.from_x, i), packet.read(paths_.from_y, i)};
            const Pair to = {packet.read(paths_.to_x, i), packet.read(paths_.to_y, i)};
            const V skin = skin_at(from);
            const V radius = packet.read(paths_.radius, i) + skin;
            const V arm = sides_of(from - constant(shape_.solid.place)) + sides_of(to - from);
            // Far from a solid's own origin, rounding is more than the skin can cover.
            const V rounding = arm * constant(skin_per_pixel);
            V stray = packet.read(paths_.stray, i) + hn::IfThenElseZero(rounding > skin, rounding * splat(4));
            if (motion_ != nullptr) {
                stray = stray + stray_of_motion(from, to, radius) + skin;
            }
            const V reach = hn::IfThenElseZero(packet.read(paths_.contact, i) > splat(0), skin + skin) + stray;
            visit(i, Ways{from, to, radius, reach}, is_wanted, stray > splat(0));
        }
    }

    // How far the collider's motion can take a point of the way, as the collider sees it.
    HWY_INLINE V stray_of_motion(const Pair& from, const Pair& to, V radius) const {
        const V travel = constant(motion_->travel.length());
        const V arm = sides_of(from - constant(motion_->start)) + sides_of(to - from) + travel + radius;
        return travel + arm * constant(std::abs(motion_->turn) * (std::numbers::pi / 180));
    }

    HWY_INLINE void mark(std::size_t i, const FaceCast& cast, Mask is_wanted, Mask is_in_doubt) const {
        const Mask is_near = hn::And(is_wanted, cast.is_near);
        if (hn::AllFalse(floats, is_near)) {
            return;
        }
        const V mark = select(hn::AndNot(is_in_doubt, cast.is_on_face), splat(mark_face), splat(mark_doubt));
        const auto what = static_cast<float>(hit_first_collider + part_.collider);
        const std::array values = {LaneValues(mark), LaneValues(cast.normal.x), LaneValues(cast.normal.y),
                                   LaneValues(cast.gap), LaneValues(from_bits(cast.cell))};
        for_each_lane(is_near, [&](std::size_t lane) {
            const std::size_t slot = packet_.slot(i + lane);
            marks_[slot] += values[0][lane];
            faces_.normal_x[slot] = values[1][lane];
            faces_.normal_y[slot] = values[2][lane];
            faces_.gap[slot] = values[3][lane];
            faces_.what[slot] = what;
            std::memcpy(faces_.cell + slot, &values[4].values[lane], sizeof(float));
        });
    }

    const Paths& paths_;
    TreeBox box_;
    const Packet& packet_;
    const ColliderPart& part_;
    Shape shape_;
    const ColliderMotion* motion_;
    float* marks_;
    const Faces& faces_;
};

// How far its own floor can turn each particle aside. It is 0 for one that does not come near that.
void find_strays(const ContactBlock& block, float* strays) {
    using Of = ContactOperand;
    const auto at = [&](Of which, std::size_t i) MOTES_INLINE_LAMBDA { return Reader(block[which])(i); };
    const auto sides_at = [&](Of x, std::size_t i) MOTES_INLINE_LAMBDA { return sides_of(PairReader(block, x)(i)); };
    for (std::size_t i = 0; i < block.slots; i += lane_count) {
        const Pair from = PairReader(block, Of::from_x)(i);
        const V depth = max(from.y, at(Of::y, i)) + at(Of::radius, i) + splat(4) * skin_at(from) - at(Of::floor, i);
        V stray = splat(0);
        if (!hn::AllFalse(floats, depth > splat(0))) {
            const V dt = at(Of::dt, i);
            const V speed = sides_at(Of::vx, i) * (splat(1) + at(Of::drag, i) * dt) + sides_at(Of::flow_x, i) +
                            sides_at(Of::ax, i) * dt;
            stray =
                hn::IfThenElseZero(depth > splat(0), depth + speed * dt * (splat(4) + splat(2) * at(Of::bounce, i)));
        }
        store(strays + i, stray);
    }
}

// A particle that its instance has moved starts further back, and is left to the narrow phase if it nears anything.
void add_shifts(const ContactBlock& block, Paths& paths, PairColumn starts, float* strays) {
    for (std::size_t i = 0; i < block.slots; i += lane_count) {
        const Pair shift = {load(block.shift_x + i), load(block.shift_y + i)};
        starts.set(i, PairReader(block, ContactOperand::from_x)(i) - shift);
        store(strays + i,
              Reader(paths.stray)(i) + hn::IfThenElseZero(sides_of(shift) > splat(0), constant(least_skin)));
    }
    paths.from_x = Operand::column(starts.x);
    paths.from_y = Operand::column(starts.y);
    paths.stray = Operand::column(strays);
}

} // namespace

void search_paths(const ContactBlock& block, const Paths& paths, float* marks, const Faces& faces, float* scratch) {
    const Packet packet = {scratch, block.slots, true};
    const auto set_box = [packet](std::size_t i, V x, V y, V to_x, V to_y, V radius, V stray,
                                  V mark) MOTES_INLINE_LAMBDA {
        // The corner of a square particle reaches further than its radius. The rest covers the skin, and rounding.
        const V far = sides_of({x, y}) + sides_of({to_x, to_y});
        const V margin = radius * splat(1.5F) + stray + constant(6 * least_skin) + far * constant(16 * skin_per_pixel);
        packet.set(i, hn::And(mark == splat(mark_clear), margin < splat(HUGE_VALF)), {x, y}, {to_x, to_y}, margin);
    };
    sweep<false>(block.slots, set_box, Reader(paths.from_x), Reader(paths.from_y), Reader(paths.to_x),
                 Reader(paths.to_y), Reader(paths.radius), Reader(paths.stray), ColumnReader(Operand::column(marks)));
    const BoxTree& tree = block.colliders.tree();
    search_tree(tree, tree.root(), block.def().mask, packet, [&](const BoxTree::Node& leaf, const Packet& some) {
        PartTest(block, paths, leaf, some, marks, faces).run(scratch + packet_room);
    });
}

std::size_t list_slots(std::size_t count, const float* marks, float least, float most, std::uint16_t* slots) {
    std::uint16_t* next = slots;
    for (std::size_t first = 0; first < count; first += max_lanes) {
        const auto is_listed = [&](std::size_t i) {
            return hn::And(load(marks + i) >= splat(least), load(marks + i) <= splat(most));
        };
        for (std::uint32_t bits = group_bits(first, is_listed); bits != 0; bits &= bits - 1) {
            *next++ = static_cast<std::uint16_t>(first + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }
    return static_cast<std::size_t>(next - slots);
}

void mark_contacts(const ContactBlock& block, float* marks, const Faces& faces, float* scratch) {
    using Of = ContactOperand;
    constexpr std::array<float, max_lanes> zeros = {};
    float* const strays = scratch + search_room;
    Paths paths = {block[Of::from_x], block[Of::from_y],  block[Of::x],  block[Of::y],
                   block[Of::radius], block[Of::contact], {zeros.data()}};
    const bool has_colliders = block.colliders.tree().has_any(block.def().mask);
    if (block.has_floor() && (has_colliders || block.checks_shelter())) {
        find_strays(block, strays);
        paths.stray = Operand::column(strays);
    }
    // Newborn weather looks upwind, and is dropped if it is under its floor.
    const bool looks_upwind = has_colliders && block.is_first && !block[Of::shelter].is(0);
    const Mask checks_floor = mask_of(block.checks_shelter());
    const auto begin = [=](std::size_t i, V start_age, V stray) MOTES_INLINE_LAMBDA {
        const Mask is_in_doubt = hn::Or(mask_of(looks_upwind), hn::And(checks_floor, stray > splat(0)));
        store(marks + i,
              select(start_age >= splat(0), select(is_in_doubt, splat(mark_doubt), load(marks + i)), splat(mark_done)));
    };
    sweep<false>(block.slots, begin, Reader(block[Of::start_age]), Reader(paths.stray));
    if (has_colliders) {
        if (block.shift_x != nullptr) {
            add_shifts(block, paths, {strays + block_stride, strays + 2 * block_stride}, strays);
        }
        search_paths(block, paths, marks, faces, scratch);
    }
    if (!block.has_floor() && block[Of::contact].varies()) { // One that has lost what it touched must be set free.
        const auto free = [marks](std::size_t i, V contact) MOTES_INLINE_LAMBDA {
            const V mark = load(marks + i);
            store(marks + i, select(hn::And(mark == splat(mark_clear), contact > splat(0)), splat(mark_doubt), mark));
        };
        sweep<false>(block.slots, free, ColumnReader(block[Of::contact]));
    }
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

void find_contacts(const ContactBlock& block, float* marks, const Faces& faces, float* scratch) {
    MOTES_FOR_TARGET(mark_contacts, block.target)(block, marks, faces, scratch);
}

std::size_t list_marked(const ContactBlock& block, const float* marks, float least, float most, std::uint16_t* slots) {
    return MOTES_FOR_TARGET(list_slots, block.target)(block.slots, marks, least, most, slots);
}

void check_paths(const ContactBlock& block, const Paths& paths, float* marks, const Faces& faces, float* scratch) {
    MOTES_FOR_TARGET(search_paths, block.target)(block, paths, marks, faces, scratch);
}

} // namespace motes::detail
#endif
