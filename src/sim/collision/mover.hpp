// How a collider moves: through the game's frames, and within one tick.
#pragma once

#include "sim/world/speedometer.hpp"

namespace motes::detail {

struct ColliderPose {
    Point place = {};
    Point axis = {1, 0}; ///< Its own x, of length 1.

    bool operator==(const ColliderPose&) const = default;
};

inline Point turned_by(Point vector, double degrees) {
    if (degrees == 0) {
        return vector;
    }
    const auto [sin, cos] = sin_cos(degrees);
    return vector.turned({cos, sin});
}

/// Through one tick, a collider goes straight and turns evenly. A *time* is a share of that tick.
struct ColliderMotion {
    Point start;     ///< Its place.
    Point travel;    ///< To where it ends.
    double turn = 0; ///< Degrees.
    /// These two are what it gives to particles, in pixels and radians a second. They are measured over several frames,
    /// since a game's moves are seldom timed as ticks are.
    Point velocity;
    double spin = 0;

    bool is_still() const { return travel == Point() && turn == 0 && velocity == Point() && spin == 0; }
    /// Where a point that is fixed to it at one time is at another, and which way a vector then points.
    Point carry(Point point, double from, double to) const {
        const Point arm = point - start - travel * from;
        return point + travel * (to - from) + (turned(arm, from, to) - arm);
    }
    Point turned(Point vector, double from, double to) const { return turned_by(vector, turn * (to - from)); }
    Point velocity_at(Point point, double time) const {
        return velocity + (point - start - travel * time).across() * spin;
    }
};

/// A collider has one from its first move until it has been still for a while.
class Mover {
public:
    Mover(std::uint32_t slot, const ColliderPose& pose) : collider(slot), frame_start_(pose) {}

    std::uint32_t collider;     ///< Its slot.
    ColliderMotion motion = {}; ///< In the latest tick.

    /// A frame of so many seconds begins, at the end of which it is at `latest`.
    void measure(const ColliderPose& latest, double seconds);
    /// Takes the pose at which the previous tick ended to where this one does, when so much of the frame has passed.
    void begin_tick(ColliderPose& pose, const ColliderPose& latest, double frame_fraction);
    void end_frame(const ColliderPose& latest) { frame_start_ = latest; }
    /// It keeps its speed, as something does that wraps round the screen.
    void teleport(const ColliderPose& pose);
    void shift(Point by) { frame_start_.place = frame_start_.place - by; }

    /// Whether its next move will owe nothing to those before.
    bool is_forgotten() const;
    std::uint64_t hash() const;

private:
    ColliderPose frame_start_;
    double still_seconds_ = 0;
    Speedometer position_meter_;
    Speedometer rotation_meter_;
};

} // namespace motes::detail
