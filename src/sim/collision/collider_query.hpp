// All that one particle can hit: some of the game's colliders, and its own floor.
#pragma once

#include "sim/collision/collider_set.hpp"

namespace motes::detail {

struct ColliderHit : Hit {
    std::optional<std::uint32_t> collider; ///< Unset for its own floor.
};

/// Ties go to the older collider, so no answer depends on the shape of the tree.
class ColliderQuery {
public:
    ColliderQuery(const ColliderSet& colliders, int mask, std::optional<double> floor);

    std::optional<ColliderHit> first_on(Point from, Point way, double radius,
                                        const ColliderState* except = nullptr) const;
    const ColliderState* covering(Point at, double radius, bool with_platforms = false) const;

    /// A near place where a particle is clear of them all, and `lift` off those that it has come out of. Nothing if it
    /// is shut in.
    std::optional<Point> escape(Point at, double radius, double lift, int tries = 3) const;

    /// Whether any answer so far has come upon one of the game's colliders.
    bool met_collider() const { return met_collider_; }

private:
    template <class Visit>
    void for_each_near(Point a, Point b, double radius, const Visit& visit) const;

    const ColliderSet& colliders_;
    int mask_;
    std::optional<ColliderState> floor_;
    mutable bool met_collider_ = false;
};

} // namespace motes::detail
