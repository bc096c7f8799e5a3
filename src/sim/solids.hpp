// All that one particle can hit: some of the game's colliders, and its own floor.
#pragma once

#include "sim/obstacles.hpp"

namespace motes::detail {

struct Touch : Hit {
    std::optional<std::uint32_t> obstacle; ///< Unset for its own floor.
};

/// Ties go to the older collider, so no answer depends on the shape of the tree.
class Solids {
public:
    Solids(const Obstacles& obstacles, int mask, std::optional<double> floor);

    std::optional<Touch> first_on(Point from, Point way, double radius, const Obstacle* except = nullptr) const;
    const Obstacle* covering(Point at, double radius, bool with_platforms = false) const;

    /// A near place where a particle is clear of them all, and `lift` off those that it has come out of. Nothing if it
    /// is shut in.
    std::optional<Point> escape(Point at, double radius, double lift, int tries = 3) const;

private:
    template <class Visit>
    void for_each_near(Point a, Point b, double radius, const Visit& visit) const;

    const Obstacles& obstacles_;
    int mask_;
    std::optional<Obstacle> floor_;
};

} // namespace motes::detail
