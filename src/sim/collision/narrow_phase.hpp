// The narrow phase: what colliders do to one particle in one step. Everything is in the world's pixels.
#pragma once

#include "motes/effect_def.hpp"
#include "sim/collision/collider_set.hpp"
#include "sim/collision/hit_record.hpp"
#include "sim/collision/rest_cone.hpp"

#include <array>

namespace motes::detail {

/// As Column::contact stores it.
enum class Contact : std::uint8_t { free, touching, stuck };

/// What one particle can hit, and how.
struct ContactSettings {
    const ColliderSet& colliders;
    int mask = 0;
    CollisionType response = CollisionType::bounce;
    std::optional<double> floor; ///< Its own.
    double radius = 0;
    double bounce = 0;
    double friction = 0;
    double swerve = 0; ///< Degrees by which a bounce in this step is turned.
    /// The share of the tick that had passed as the step began. If unset, all colliders stand still.
    std::optional<double> start_time = {};
    double time_scale = 1; ///< The particle's seconds in one of the world's.
};

/// A step as it would be with nothing in the way. `solve_sweep` changes it to what it is.
struct Sweep {
    Point from;
    Point to;
    Point velocity; ///< Its own, at the end.
    Point flow;
    Point acceleration;
    double dt = 0;
    Contact contact = Contact::free;
    bool is_homing = false;           ///< That may have drawn it into something, and will draw it out again.
    std::array<Point, 2> launch = {}; ///< These turn with the velocity.
};

struct Impact {
    double share = 0; ///< Of the step.
    Point position;
    Point velocity;
    Point normal;
    std::optional<std::uint32_t> collider; ///< Its slot, or unset for its own floor.
    std::uint32_t cell = 0;
};

/// In order.
using Impacts = std::array<Impact, most_contacts>;

struct Outcome {
    bool is_changed = false;
    bool is_buried = false;                 ///< It began inside something, with no way out.
    bool met_collider = false;              ///< If not, only its own floor had a part in this.
    std::size_t impacts = 0;                ///< How many of the Impacts it has filled in.
    std::optional<double> last_bounce = {}; ///< A share of the step.
    std::optional<RestCone> rest = {};      ///< Set if it has not moved, and may sleep.
};

/// A particle that dies of its hit is left on its way through, so that it is drawn at full speed until then.
Outcome solve_sweep(Sweep& sweep, const ContactSettings& settings, Impacts& impacts);

/// Whether a particle is inside something, or has one of the game's colliders within `distance` upwind.
bool is_sheltered(Point at, Point velocity, double distance, const ContactSettings& settings);

/// Particles keep about this far from a surface, so that rounding them to floats never puts them inside.
inline constexpr double least_skin = 1.0 / 64;
inline constexpr double skin_per_pixel = 0x1p-22; ///< Of distance from the origin, where that gives more.

inline constexpr double lowest_bounce = 0.05; ///< Pixels. One that would rise less comes to rest.
inline constexpr double contact_gap = 0.25;   ///< Pixels. A particle that slides round a curve hops less than this.
/// A flow is a velocity, so friction has no time over which to act on it. Weight resists it as this much falling would.
inline constexpr double grip_seconds = 1;

} // namespace motes::detail
