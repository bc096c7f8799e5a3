// How far an emitter's particles can get, going by its settings alone.
#pragma once

#include "compile/formula.hpp"

#include <optional>

namespace motes::detail {

struct Emitter;
class EmitterFormulas;

/// Limits that no particle passes, at a scale of 1 and with the effect's default parameters.
struct StaticBounds {
    double start = 0; ///< From the instance to the far edge of a newborn's outline.
    double life = 0;
    double speed = 0; ///< Of its launch, and of all that carries it but the wind.
    double acceleration = 0;
    double wind = 0; ///< The share of it that carries.
    double jitter = 0;
    bool reads_params = false;

    /// Of all that is drawn, when ticks are `step` seconds long.
    double distance(double scale, double wind_speed, double step) const;
};

/// Nothing if the settings do not limit it, as with collision or custom motion. The routines must have been written.
/// This takes no account of particles that are spawned or emitted by hand, or that inherit their instance's velocity.
std::optional<StaticBounds> static_bounds_of(const Emitter& emitter, const EmitterFormulas& of, const double* params);

/// From a particle to the furthest corner of its outline, in the effect's own pixels. `known` may be null.
double largest_radius(const Emitter& emitter, const double* params, double own_size, const Known<Interval>* known);

} // namespace motes::detail
