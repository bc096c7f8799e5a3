// All that one particle can hit: some of the game's colliders, and its own floor.
#pragma once

#include "sim/collision/collider_set.hpp"

namespace motes::detail {

/// A part of a collider, or the particle's own floor.
struct Obstacle {
    const ColliderPart* part = nullptr;
    const ColliderMotion* motion = nullptr; ///< Null if it stands still.

    explicit operator bool() const { return part != nullptr; }
    bool is_own_floor() const { return part->collider == no_slot; }
    /// As ColliderMotion's.
    Point carry(Point point, double from, double to) const {
        return motion != nullptr ? motion->carry(point, from, to) : point;
    }
    Point velocity_at(Point point, double time) const {
        return motion != nullptr ? motion->velocity_at(point, time) : Point();
    }
};

/// The place and the normal are as they were at that time.
struct ColliderHit : Hit {
    Obstacle obstacle = {};
    Point at = {};
    double time = 1;
};

/// A straight way, from one time of the tick to another.
struct Path {
    Point from;
    Point way;
    double start = 1;
    double end = 1;
};

/// A time is a share of the tick. Ties go to the older collider, so no answer depends on the shape of the tree.
class ColliderQuery {
public:
    /// Without `sees_motion`, all stand still where the latest tick left them.
    ColliderQuery(const ColliderSet& colliders, int mask, std::optional<double> floor, bool sees_motion = false);

    bool sees_movers() const { return sees_motion_ && colliders_.has_movers(); }

    /// The way of a particle that the `carrier` has just met is taken to bend as that turns.
    ColliderHit first_on(const Path& path, double radius, Obstacle carrier = {}, Obstacle except = {}) const;
    /// One that moves comes before any that does not.
    Obstacle covering(Point at, double radius, double time = 1, bool with_platforms = false) const;

    /// A near place where a particle is clear of them all, and `lift` off those that it has come out of. Nothing if it
    /// is shut in.
    std::optional<Point> escape(Point at, double radius, double lift, double time, int tries = 3) const;

    /// Whether any answer so far has come upon one of the game's colliders.
    bool met_collider() const { return met_collider_; }

private:
    template <class Visit>
    void for_each_near(Point a, Point b, double radius, const Visit& visit) const;

    Shape shape_of(Obstacle obstacle) const;
    bool is_older(Obstacle a, Obstacle b) const;
    ColliderHit cast_at(Obstacle obstacle, const Path& path, double radius, bool bends = false) const;
    std::optional<Point> way_out_of(Obstacle obstacle, Point at, double radius, double time) const;
    bool is_shallowest(Obstacle inside, const Path& exit, double radius) const;
    std::optional<Point> exit_along(Obstacle obstacle, Point at, Point direction, double radius, double time) const;

    const ColliderSet& colliders_;
    int mask_;
    std::optional<ColliderPart> floor_;
    bool sees_motion_;
    mutable bool met_collider_ = false;
};

} // namespace motes::detail
