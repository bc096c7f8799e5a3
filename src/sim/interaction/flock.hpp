// Steering a flock by Reynolds's three rules, and away from walls.
#pragma once

#include "sim/interaction/walls.hpp"

namespace motes::detail {

struct WorldState;

/// The meanings of MemberRun::traits. Lengths are in the world's pixels.
enum class FlockTrait : std::uint8_t {
    spacing,
    speed,
    range,
    home_x,
    home_y,
    separation,
    alignment,
    cohesion,
    avoidance
};
inline constexpr std::size_t flock_traits = static_cast<std::size_t>(FlockTrait::avoidance) + 1;

struct FlockStep {
    const Crowd& crowd;
    Walls& walls;
    float sight;
    float seconds;
    Record* motions;
    std::array<Operand, flock_traits> traits = {};
};

/// Changes only its velocities: its step routines then move it. Returns the particles that it worked on, or nothing if
/// memory ran out.
std::optional<std::uint64_t> steer_flock(WorldState& world, Body body);

} // namespace motes::detail
