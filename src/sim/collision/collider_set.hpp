// A World's colliders: their shapes and motions, a tree for finding them, and the places where they have changed.
#pragma once

#include "sim/collision/box_tree.hpp"
#include "sim/collision/geometry.hpp"
#include "sim/collision/mover.hpp"

namespace motes::detail {

/// A ColliderDef in pixels, but for its ShapeData.
struct ColliderForm {
    std::uint8_t type = 0; ///< Its index in ColliderDef::shape.
    /// For a chain, this gives the pose, and what all its edges have in common.
    Solid solid = {};
    std::uint16_t category = 0;
    std::uint64_t tag = 0;

    ColliderPose pose() const { return {solid.place, solid.axis}; }
};

struct ColliderState {
    Collider handle = {};   ///< Null once it has been removed.
    ColliderForm form = {}; ///< As the game last set it.
    ColliderPose pose = {}; ///< At the end of the latest tick.
    std::uint64_t first_tick = 0;
    std::uint32_t first_part = no_slot;
    std::uint32_t data = no_slot;
    std::uint32_t mover = no_slot;
};

/// One of a collider's solids, at the end of the latest tick.
struct ColliderPart {
    Solid solid = {};
    std::uint32_t collider = no_slot; ///< Its slot.
    std::uint32_t number = 0;         ///< Among the collider's.
    std::uint32_t next = no_slot;
    std::uint32_t leaf = no_slot;
};

/// A category of the tree that no game can use. It marks the grids whose tiles are the game's.
inline constexpr int borrowed_grids = 1 << 16;

/// A call that returns false ran out of memory or slots, and changed nothing.
class ColliderSet {
public:
    explicit ColliderSet(const Allocator& allocator);

    // These two may take what `data` holds, and leave something else in it.

    /// Returns a null handle if there is no room. A later collider must have a higher serial number.
    Collider add(std::uint64_t serial, const ColliderForm& form, ShapeData& data);
    /// With no data, a grid keeps its tiles.
    [[nodiscard]] bool set(std::uint32_t slot, ColliderForm form, ShapeData* data, bool jumps);
    void remove(std::uint32_t slot);
    /// The collider must own that tile.
    void set_tile(std::uint32_t slot, int column, int row, Tile tile);
    /// Takes `by` from every place.
    void shift(Point by);
    /// It costs nothing if neither has changed since it last did this.
    [[nodiscard]] bool copy_from(const ColliderSet& other);

    /// A frame is `begin_frame`, any number of ticks, and `end_frame`. `frame_fraction` says how much of its time has
    /// passed when a tick ends.
    void begin_frame(double seconds);
    void begin_tick(double frame_fraction);
    void end_tick();
    void end_frame();
    /// Must come between any change and a search, unless `begin_tick` does.
    void prepare() { tree_.prepare(); }

    std::optional<std::uint32_t> find(Collider handle) const;
    bool empty() const { return colliders_.count() == 0; }
    const ColliderState& operator[](std::uint32_t slot) const { return colliders_[slot]; }
    /// Null unless it is a polygon, a chain or a grid.
    const ShapeData* data_of(std::uint32_t slot) const {
        return colliders_[slot].data != no_slot ? &data_[colliders_[slot].data] : nullptr;
    }
    /// Null unless it is moving in the present tick.
    const ColliderMotion* motion_of(std::uint32_t slot) const {
        const std::uint32_t mover = colliders_[slot].mover;
        return mover != no_slot && !movers_[mover].motion.is_still() ? &movers_[mover].motion : nullptr;
    }
    bool has_movers() const { return !movers_.empty(); }

    /// Its items are parts. The box of one that is moving holds all its way through the tick.
    const BoxTree& tree() const { return tree_; }
    const ColliderPart& part(std::uint32_t index) const { return parts_[index]; }
    Shape shape_of(const ColliderPart& part) const { return {part.solid, data_of(part.collider)}; }

    /// Within a tick, these say where anything has come, gone or moved since the one before.
    const BoxTree& changes() const { return changes_; }
    bool has_changed_everywhere() const { return has_changed_everywhere_; }
    bool has_changes() const { return has_changed_everywhere_ || changes_.leaves() > 0; }

    /// It does not depend on their slots or handles.
    std::uint64_t hash() const;
    /// Whether the colliders, their parts and the tree agree. It reads them all.
    bool is_sound() const;

private:
    template <class Visit>
    void for_each_part(const ColliderState& collider, const Visit& visit);

    bool make_room(const ColliderForm& form, const ShapeData& data);
    void build(std::uint32_t slot, ShapeData& data);
    void demolish(std::uint32_t slot);
    void lay_parts(std::uint32_t slot, const ColliderMotion* motion = nullptr);
    void stop_moving(std::uint32_t slot);
    void note_change(std::uint32_t slot);
    void note_change(const Extent& area, Point place, int categories);

    Slots<ColliderState> colliders_;
    Slots<ColliderPart> parts_;
    Slots<ShapeData> data_;
    Array<Mover> movers_;
    BoxTree tree_;
    BoxTree changes_;
    bool has_changed_everywhere_ = false;
    std::uint64_t ticks_ = 0;
    std::uint64_t edition_ = 0; // No two sets that differ in more than their ticks have the same.
};

} // namespace motes::detail
