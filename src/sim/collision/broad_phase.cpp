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
            test(packet_, [cast = SolidCast(shape_)](const Ways& ways, Mask /*is_wanted*/)
                              MOTES_INLINE_LAMBDA { return cast(ways); });
        } else if (motion_ != nullptr && !shape_.data->owns_tiles()) { // A window would not reach far enough.
            test(packet_, [](const Ways& ways, Mask is_wanted) MOTES_INLINE_LAMBDA {
                return FaceCast{is_wanted, is_wanted, ways.from, ways.reach};
            });
        } else {
            const TileWindow window(shape_, packet_, window_room);
            test(motion_ != nullptr ? packet_ : near_tiles(window),
                 [&](const Ways& ways, Mask is_wanted)
                     MOTES_INLINE_LAMBDA { return GridCast(shape_, window, ways, is_wanted).result(); });
        }
    }

private:
    // Most that are over a grid are over empty cells, which their boxes are enough to show.
    HWY_INLINE Packet near_tiles(const TileWindow window) const {
        return narrowed(packet_, [=, packet = packet_](std::size_t i) MOTES_INLINE_LAMBDA {
            return hn::Not(is_equal(window.read(packet, i), word(0)));
        });
    }

    template <class Cast>
    HWY_INLINE void test(const Packet packet, const Cast& cast) const {
        const Pair place = constant(shape_.solid.place);
        for (std::size_t i = 0; i < packet.count; i += lane_count) {
            const Mask is_wanted = packet.meets(i, box_);
            if (hn::AllFalse(floats, is_wanted)) {
                continue;
            }
            const Pair from = {packet.read(paths_.from_x, i), packet.read(paths_.from_y, i)};
            const Pair to = {packet.read(paths_.to_x, i), packet.read(paths_.to_y, i)};
            const V skin = skin_at(from);
            const V radius = packet.read(paths_.radius, i) + skin;
            // Far from a solid's own origin, rounding is more than the skin can cover.
            const V rounding = (sides_of(from - place) + sides_of(to - from)) * constant(skin_per_pixel);
            V stray = packet.read(paths_.stray, i) + hn::IfThenElseZero(rounding > skin, rounding * splat(4));
            if (motion_ != nullptr) {
                stray = stray + stray_of_motion(from, to, radius) + skin;
            }
            const V reach = hn::IfThenElseZero(packet.read(paths_.contact, i) > splat(0), skin + skin) + stray;
            const FaceCast found = cast(Ways{from, to, radius, reach}, is_wanted);
            if (const Mask is_near = hn::And(is_wanted, found.is_near); !hn::AllFalse(floats, is_near)) {
                mark(packet, i, is_near,
                     select(hn::And(stray == splat(0), found.is_on_face), splat(mark_face), splat(mark_doubt)), found);
            }
        }
    }

    // How far the collider's motion can take a point of the way, as the collider sees it.
    HWY_INLINE V stray_of_motion(const Pair& from, const Pair& to, V radius) const {
        const V travel = constant(motion_->travel.length());
        const V arm = sides_of(from - constant(motion_->start)) + sides_of(to - from) + travel + radius;
        return travel + arm * constant(std::abs(motion_->turn) * (std::numbers::pi / 180));
    }

    HWY_INLINE void mark(const Packet& packet, std::size_t i, Mask is_near, V mark, const FaceCast& found) const {
        const std::array columns = {marks_, faces_.normal_x, faces_.normal_y, faces_.gap, faces_.what, faces_.cell};
        const std::array values = {packet.read(Operand::column(marks_), i) + mark,
                                   found.normal.x,
                                   found.normal.y,
                                   found.gap,
                                   splat(static_cast<float>(hit_first_collider + part_.collider)),
                                   from_bits(found.cell)};
        if (packet.is_whole_block) {
            for (std::size_t k = 0; k < columns.size(); ++k) {
                store(columns[k] + i, select(is_near, values[k], load(columns[k] + i)));
            }
            return;
        }
        std::array<std::array<float, lane_count>, 1 + Faces::columns> lanes;
        for (std::size_t k = 0; k < columns.size(); ++k) {
            store(lanes[k].data(), values[k]);
        }
        for_each_lane(is_near, [&](std::size_t lane) {
            for (std::size_t k = 0, slot = packet.slot(i + lane); k < columns.size(); ++k) {
                std::memcpy(columns[k] + slot, &lanes[k][lane], sizeof(float));
            }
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

// One that was touching something and finds nothing must be set free, unless its own floor will see to it.
HWY_INLINE std::size_t list_slots(const ContactBlock& block, const float* marks, std::uint16_t* slots) {
    const Reader contacts(block.has_floor() ? zero_operand : block[ContactOperand::contact]);
    const auto is_listed = [=](std::size_t i) MOTES_INLINE_LAMBDA {
        return hn::Or(load(marks + i) > splat(mark_clear),
                      hn::And(load(marks + i) == splat(mark_clear), contacts(i) > splat(0)));
    };
    std::uint16_t* next = slots;
    for (std::size_t first = 0, count = block.slots; first < count; first += max_lanes) {
        for (std::uint32_t bits = group_bits(first, is_listed); bits != 0; bits &= bits - 1) {
            *next++ = static_cast<std::uint16_t>(first + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }
    return static_cast<std::size_t>(next - slots);
}

std::size_t mark_contacts(const ContactBlock& block, float* marks, const Faces& faces, std::uint16_t* slots,
                          float* scratch) {
    using Of = ContactOperand;
    float* const strays = scratch + search_room;
    Paths paths = {block[Of::from_x], block[Of::from_y],  block[Of::x], block[Of::y],
                   block[Of::radius], block[Of::contact], zero_operand};
    const bool has_colliders = block.colliders.tree().has_any(block.def().mask);
    if (block.has_floor() && (has_colliders || block.checks_shelter())) {
        find_strays(block, strays);
        paths.stray = Operand::column(strays);
    }
    if (block.checks_shelter()) { // Newborn weather looks upwind, and is dropped if it is under its floor.
        const V least_shelter = splat(has_colliders ? 0 : HUGE_VALF);
        const auto doubt = [=](std::size_t i, V mark, V stray, V shelter) MOTES_INLINE_LAMBDA {
            const Mask looks_upwind = shelter > least_shelter;
            store(marks + i, select(hn::And(mark == splat(mark_clear), hn::Or(looks_upwind, stray > splat(0))),
                                    splat(mark_doubt), mark));
        };
        sweep<false>(block.slots, doubt, ColumnReader(Operand::column(marks)), Reader(paths.stray),
                     Reader(block[Of::shelter]));
    }
    if (has_colliders) {
        if (block.shift_x != nullptr) {
            add_shifts(block, paths, {strays + block_stride, strays + 2 * block_stride}, strays);
        }
        search_paths(block, paths, marks, faces, scratch);
    }
    return list_slots(block, marks, slots);
}

} // namespace motes::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::detail {

std::size_t find_contacts(const ContactBlock& block, float* marks, const Faces& faces, std::uint16_t* slots,
                          float* scratch) {
    return MOTES_FOR_TARGET(mark_contacts, block.target)(block, marks, faces, slots, scratch);
}

void check_paths(const ContactBlock& block, const Paths& paths, float* marks, const Faces& faces, float* scratch) {
    MOTES_FOR_TARGET(search_paths, block.target)(block, paths, marks, faces, scratch);
}

} // namespace motes::detail
#endif
