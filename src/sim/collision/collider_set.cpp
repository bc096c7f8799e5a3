#include "sim/collision/collider_set.hpp"

#include "base/hash.hpp"
#include "base/unique.hpp"

#include <numbers>

namespace motes::detail {
namespace {

// A handle is a serial number above the collider's slot.
constexpr unsigned slot_bits = 24;
static_assert(limits::colliders < 1U << slot_bits);

// Past this, it is quicker to wake all particles than to see which need it.
constexpr std::size_t most_changes = 1024;

bool is_chain(const ColliderForm& form, const ShapeData* data) {
    return form.solid.kind == Solid::Kind::capsule && data != nullptr && !data->edges.empty();
}

std::size_t count_parts(const ColliderForm& form, const ShapeData& data) {
    return is_chain(form, &data) ? data.edges.size() : 1;
}

// Two poses can be the same shape in the world. This picks the one that is the shorter way from `before`.
void shorten_move(const ColliderPose& before, Solid& solid, bool is_segment) {
    if (solid.kind == Solid::Kind::plane && solid.axis == before.axis) {
        solid.place = solid.place - solid.axis * (solid.place - before.place).dot(solid.axis);
    } else if (is_segment && solid.axis.dot(before.axis) < 0) {
        solid.axis = solid.axis * -1;
    }
}

// What a shape covers on its way through a tick, at the end of which it is as given.
Extent swept_extent(const Shape& shape, const ColliderMotion& motion) {
    Solid earlier = shape.solid;
    earlier.place = motion.carry(earlier.place, 1, 0);
    earlier.axis = motion.turned(earlier.axis, 1, 0);
    const Extent end = extent_of(shape);
    const Extent both = joined(end, extent_of({earlier, shape.data}));
    if (motion.turn == 0) {
        return both;
    }
    // No point leaves the straight line between its two places by more than the height of its arc.
    const Point pivot = motion.start + motion.travel;
    const Point arm = {std::max(pivot.x - end.min.x, end.max.x - pivot.x),
                       std::max(pivot.y - end.min.y, end.max.y - pivot.y)};
    const double radians = motion.turn * (std::numbers::pi / 180);
    return Extent::around(both.min, both.max, arm.length() * (radians * radians / 8 + 1e-9));
}

} // namespace

ColliderSet::ColliderSet(const Allocator& allocator)
    : colliders_(allocator), parts_(allocator), data_(allocator), movers_(allocator), tree_(allocator),
      changes_(allocator) {}

Collider ColliderSet::add(std::uint64_t serial, const ColliderForm& form, ShapeData& data) {
    if (!colliders_.reserve(colliders_.count() + 1) || !make_room(form, data)) {
        return {};
    }
    edition_ = unique_number();
    const std::uint32_t slot = colliders_.add({.form = form, .pose = form.pose(), .first_tick = ticks_});
    build(slot, data);
    return colliders_[slot].handle = {serial << slot_bits | slot};
}

bool ColliderSet::set(std::uint32_t slot, ColliderForm form, ShapeData* data, bool jumps) {
    ColliderState& collider = colliders_[slot];
    const ColliderForm before = collider.form;
    ShapeData* const own = collider.data != no_slot ? &data_[collider.data] : nullptr;
    if (form.type != before.type || (own != nullptr && data != nullptr && !own->has_form_of(*data))) {
        assert(data != nullptr);
        if (!make_room(form, *data)) {
            return false;
        }
        edition_ = unique_number();
        demolish(slot);
        collider.form = form;
        collider.pose = form.pose();
        build(slot, *data);
        return true;
    }
    jumps = jumps || collider.first_tick == ticks_;
    if (!jumps) {
        shorten_move(before.pose(), form.solid, form.solid.kind == Solid::Kind::capsule && form.solid.size.x > 0);
    }
    if (!jumps && form.pose() != before.pose() && collider.mover == no_slot) {
        if (!movers_.push_back({slot, before.pose()})) {
            return false;
        }
        collider.mover = static_cast<std::uint32_t>(movers_.size() - 1);
    }
    if (jumps && collider.mover != no_slot) {
        movers_[collider.mover].teleport(form.pose());
    }
    const bool has_other_tiles = own != nullptr && data != nullptr && !own->has_tiles_of(*data);
    const bool changes_now = has_other_tiles || (jumps && form.pose() != collider.pose) ||
                             form.solid.size != before.solid.size || form.category != before.category ||
                             form.solid.is_one_sided != before.solid.is_one_sided;
    if (changes_now || form.pose() != before.pose() || form.tag != before.tag) {
        edition_ = unique_number();
    }
    if (changes_now) {
        note_change(slot);
    }
    collider.form = form;
    collider.pose = jumps ? form.pose() : collider.pose;
    if (has_other_tiles) {
        std::swap(*own, *data);
    }
    if (changes_now) {
        lay_parts(slot);
        note_change(slot);
    }
    return true;
}

void ColliderSet::remove(std::uint32_t slot) {
    edition_ = unique_number();
    demolish(slot);
    colliders_[slot].handle = {};
    colliders_.remove(slot);
}

void ColliderSet::set_tile(std::uint32_t slot, int column, int row, Tile tile) {
    const ColliderState& grid = colliders_[slot];
    edition_ = unique_number();
    data_[grid.data].set_tile(column, row, tile);
    const Point size = grid.form.solid.size;
    const Point corner = grid.pose.place + Point(column * size.x, row * size.y);
    note_change(Extent::around(corner, corner + size, 0), corner, grid.form.category);
}

void ColliderSet::shift(Point by) {
    edition_ = unique_number();
    for (std::uint32_t slot = 0; slot < colliders_.end(); ++slot) {
        if (ColliderState& collider = colliders_[slot]; collider.handle) {
            collider.form.solid.place = collider.form.solid.place - by;
            collider.pose.place = collider.pose.place - by;
            lay_parts(slot);
        }
    }
    for (Mover& mover : movers_) {
        mover.shift(by);
    }
    has_changed_everywhere_ = has_changes();
}

bool ColliderSet::copy_from(const ColliderSet& other) {
    ticks_ = other.ticks_;
    if (edition_ == other.edition_) {
        return true;
    }
    has_changed_everywhere_ = other.has_changed_everywhere_;
    const bool has_room = colliders_.copy_from(other.colliders_) && parts_.copy_from(other.parts_) &&
                          data_.copy_each_from(other.data_) && movers_.copy_from(other.movers_) &&
                          tree_.copy_from(other.tree_) && changes_.copy_from(other.changes_);
    edition_ = has_room ? other.edition_ : unique_number();
    return has_room;
}

void ColliderSet::begin_frame(double seconds) {
    for (Mover& mover : movers_) {
        mover.measure(colliders_[mover.collider].form.pose(), seconds);
    }
}

void ColliderSet::begin_tick(double frame_fraction) {
    for (Mover& mover : movers_) {
        ColliderState& collider = colliders_[mover.collider];
        const bool was_still = mover.motion.is_still();
        mover.begin_tick(collider.pose, collider.form.pose(), frame_fraction);
        if (!mover.motion.is_still()) {
            lay_parts(mover.collider, &mover.motion);
            note_change(mover.collider);
        } else if (!was_still) {
            lay_parts(mover.collider);
        }
    }
    tree_.prepare();
    changes_.prepare();
}

void ColliderSet::end_tick() {
    ticks_ += 1;
    if (has_changes()) {
        edition_ = unique_number();
        changes_.clear();
        has_changed_everywhere_ = false;
    }
}

void ColliderSet::end_frame() {
    if (has_movers()) {
        edition_ = unique_number();
    }
    for (std::size_t i = movers_.size(); i-- > 0;) {
        movers_[i].end_frame(colliders_[movers_[i].collider].form.pose());
        if (movers_[i].is_forgotten()) {
            stop_moving(movers_[i].collider);
        }
    }
}

std::optional<std::uint32_t> ColliderSet::find(Collider handle) const {
    const auto slot = static_cast<std::uint32_t>(handle.id & ((1U << slot_bits) - 1));
    return handle && slot < colliders_.end() && colliders_[slot].handle == handle ? std::optional(slot) : std::nullopt;
}

std::uint64_t ColliderSet::hash() const {
    std::uint64_t sum = 0;
    for (std::uint32_t slot = 0; slot < colliders_.end(); ++slot) {
        const ColliderState& it = colliders_[slot];
        if (!it.handle) {
            continue;
        }
        Hasher hasher;
        hasher.add(it.form.type, it.form.category, it.form.solid.is_one_sided);
        for (const Point point :
             {it.form.solid.place, it.form.solid.axis, it.form.solid.size, it.pose.place, it.pose.axis}) {
            hasher.add(point.x, point.y);
        }
        if (const ShapeData* const data = data_of(slot)) {
            hasher.add(data->hash(), data->grid().columns, data->grid().rows);
        }
        sum += hasher.add(it.mover != no_slot ? movers_[it.mover].hash() : 0).value();
    }
    return sum;
}

bool ColliderSet::is_sound() const {
    std::size_t parts = 0;
    std::size_t movers = 0;
    bool agrees = tree_.is_sound() && changes_.is_sound();
    for (std::uint32_t slot = 0; slot < colliders_.end(); ++slot) {
        const ColliderState& it = colliders_[slot];
        for (std::uint32_t index = it.first_part; index != no_slot; index = parts_[index].next, ++parts) {
            agrees = agrees && find(it.handle) == slot && parts_[index].collider == slot &&
                     tree_[parts_[index].leaf].item == index;
        }
        movers += it.mover != no_slot && movers_[it.mover].collider == slot ? 1 : 0;
    }
    return agrees && parts == parts_.count() && parts == tree_.leaves() && movers == movers_.size();
}

template <class Visit>
void ColliderSet::for_each_part(const ColliderState& collider, const Visit& visit) {
    for (std::uint32_t index = collider.first_part; index != no_slot; index = parts_[index].next) {
        visit(parts_[index], index);
    }
}

bool ColliderSet::make_room(const ColliderForm& form, const ShapeData& data) {
    const std::size_t parts = parts_.count() + count_parts(form, data);
    return parts <= limits::colliders && parts_.reserve(parts) && tree_.reserve(parts) &&
           data_.reserve(data_.count() + 1);
}

void ColliderSet::build(std::uint32_t slot, ShapeData& data) {
    ColliderState& collider = colliders_[slot];
    for (auto number = static_cast<std::uint32_t>(count_parts(collider.form, data)); number-- > 0;) {
        collider.first_part = parts_.add({.collider = slot, .number = number, .next = collider.first_part});
    }
    if (!data.edges.empty() || collider.form.solid.kind == Solid::Kind::grid) {
        collider.data = data_.add(std::exchange(data, ShapeData(data_.allocator())));
    }
    lay_parts(slot);
    note_change(slot);
}

void ColliderSet::demolish(std::uint32_t slot) {
    ColliderState& collider = colliders_[slot];
    note_change(slot);
    stop_moving(slot);
    for_each_part(collider, [&](const ColliderPart& part, std::uint32_t index) {
        tree_.remove(part.leaf);
        parts_.remove(index);
    });
    if (collider.data != no_slot) {
        data_[collider.data] = ShapeData(data_.allocator());
        data_.remove(collider.data);
    }
    collider.first_part = collider.data = no_slot;
}

void ColliderSet::lay_parts(std::uint32_t slot, const ColliderMotion* motion) {
    const ColliderState& collider = colliders_[slot];
    const ShapeData* const data = data_of(slot);
    const bool is_borrowed = collider.form.solid.kind == Solid::Kind::grid && !data->owns_tiles();
    const int categories = collider.form.category | (is_borrowed ? borrowed_grids : 0);
    for_each_part(collider, [&](ColliderPart& part, std::uint32_t index) {
        part.solid = collider.form.solid;
        part.solid.place = collider.pose.place;
        part.solid.axis = collider.pose.axis;
        if (is_chain(collider.form, data)) {
            const Edge& edge = data->edges[part.number];
            part.solid.place = collider.pose.place + edge.center.turned(collider.pose.axis);
            part.solid.axis = edge.axis.turned(collider.pose.axis);
            part.solid.size.x = edge.half_length;
        }
        const Shape shape = {part.solid, data};
        const Extent extent = motion != nullptr ? swept_extent(shape, *motion) : extent_of(shape);
        const Point middle = (extent.min + extent.max) * 0.5;
        const Point place = part.solid.kind == Solid::Kind::plane ? part.solid.place : middle;
        if (part.leaf == no_slot) {
            part.leaf = tree_.add(extent, place, categories, index);
        } else {
            tree_.change(part.leaf, extent, place, categories);
        }
    });
}

void ColliderSet::stop_moving(std::uint32_t slot) {
    if (const std::uint32_t mover = colliders_[slot].mover; mover != no_slot) {
        movers_[mover] = movers_.back();
        colliders_[movers_[mover].collider].mover = mover;
        colliders_[slot].mover = no_slot;
        movers_.truncate(movers_.size() - 1);
    }
}

void ColliderSet::note_change(std::uint32_t slot) {
    for_each_part(colliders_[slot], [&](const ColliderPart& part, std::uint32_t /*index*/) {
        const BoxTree::Node& leaf = tree_[part.leaf];
        note_change({leaf.box.min, leaf.box.max}, part.solid.place, leaf.categories);
    });
}

void ColliderSet::note_change(const Extent& area, Point place, int categories) {
    const std::size_t count = changes_.leaves() + 1;
    has_changed_everywhere_ = has_changed_everywhere_ || count > most_changes || !changes_.reserve(count);
    if (!has_changed_everywhere_) {
        changes_.add(area, place, categories, 0);
    }
}

} // namespace motes::detail
