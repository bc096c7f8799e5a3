// One substep of matter. Lengths are in spacings and times in *beats*, the longest substep that is stable, so one set
// of constants serves every body. Places alone stay in pixels.
//
// Liquids and grains are one model, after smoothed particle hydrodynamics. Each particle bears a pressure that follows
// from how far it is squeezed, and a shear stress that builds up as its neighbours slide past. In a liquid that
// stress ebbs away, which is viscosity. In grains it lasts, up to a share of the pressure, which is friction.
#pragma once

#include "sim/interaction/walls.hpp"

namespace motes::detail {

/// The meanings of MemberRun::traits.
enum class MatterTrait : std::uint8_t {
    lightness,     ///< 1 for the lightest of the body.
    cohesion,      ///< The most that its pressure can be below 0.
    tension,       ///< Of its surface.
    blending,      ///< How fast its velocity becomes its neighbours'.
    shear_kept,    ///< In a substep.
    shear_slope,   ///< The most shear that it bears is this times its pressure,
    shear_base,    ///< and this.
    wall_friction, ///< As MatterDef::friction.
    wall_drag,     ///< The share of its speed along a wall that it loses in a beat.
    calm_speed,    ///< Below this, it may be at rest.
    calm_gain,     ///< In a beat.
    most_calm,     ///< A liquid's is less than `asleep`, since it can only sleep with the rest of its body.
};

/// A particle feels those that are nearer than this.
inline constexpr float touching_distance = 1.5F;

/// The `calm` of a sleeper that has been stirred. It stays still until its own neighbours have been gathered.
inline constexpr float stirred = 2.5F;

/// The first hit of each particle. The members are as the columns whose names begin with `hit_`.
struct MatterHits {
    float* what = nullptr; ///< Null if no member wants them.
    float* cell = nullptr;
    std::array<float*, 2> place = {};
    std::array<float*, 2> velocity = {};
    std::array<float*, 2> normal = {};
    float least_speed = 0;
};

/// A crowd's columns, for a *round* of substeps that share their lists of neighbours.
struct MatterRound {
    const Crowd& crowd;
    Walls& walls;
    float spacing = 0; ///< Pixels.
    float rate = 0;    ///< Beats a second.
    float length = 0;  ///< Of a substep, up to 1.
    int substeps = 0;

    std::array<Operand, most_traits> traits = {};
    std::array<float*, 2> push = {};
    float* strain = nullptr;
    std::array<float*, 2> shear = {}; ///< Null if no member bears any.
    float* calm = nullptr;
    float* contact = nullptr;
    float* reach = nullptr; ///< Pixels. It goes no further, less a margin, so it meets only the walls that were found.
    MatterHits hits = {};

    // What passes from the first half of a substep to the second.
    Record* motions = nullptr;   ///< The place and the velocity.
    Record* pressures = nullptr; ///< The place, the pressure and the density.
    Record* shears = nullptr;
    float* weights = nullptr; ///< For each vector of particles, a vector for each place in their lists.
    std::array<float*, 2> force = {};
};

// Each takes some of the crowd, and must have been done for all before the next begins.

/// Converts the push, and fills in the reach and the motions.
void begin_round(Target target, const MatterRound& round, std::size_t first, std::size_t end);
void find_stresses(Target target, const MatterRound& round, std::size_t first, std::size_t end);
void move_matter(Target target, const MatterRound& round, bool is_last, std::size_t first, std::size_t end);

} // namespace motes::detail
