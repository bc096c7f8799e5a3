// How fast the places of an instance's births move, for the births to inherit.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// In a second of the instance's own time.
struct InstanceVelocity {
    Point linear;
    double spin = 0;   ///< Radians.
    double growth = 0; ///< As a share of its scale.

    /// Of the point that is so far from the instance, along the world's axes.
    Point at(Point arm) const { return linear + arm.across() * spin + arm * growth; }
};

/// As PlayOptions::velocity, in pixels.
void set_first_velocity(const Simulation& sim, EffectState& effect, std::size_t instance, Vec2 velocity);

/// Takes all that the game has done to the instances' poses in a frame of that length. It must come before the ticks.
void measure_velocities(Simulation& sim, double seconds);

/// The effect must have speedometers. `ticks` is the length of the instance's latest step, and is more than 0.
InstanceVelocity velocity_of(const EffectState& effect, std::size_t instance, float ticks);

/// From a speedometer's reading to one in the instance's own seconds.
inline double per_own_second(float ticks) {
    return 1 / std::max(double{ticks}, 1.0);
}

} // namespace motes::detail
