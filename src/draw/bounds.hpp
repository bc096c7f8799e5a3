// How far the particles of one run reach. This is several times cheaper than working out their looks.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Holds all that the run can draw from that moment to the latest tick, in pixels. If that is nothing, `min` is above
/// `max`.
Bounds run_bounds(const WorldState& world, const EffectState& effect, std::size_t emitter, std::size_t instance,
                  float between_ticks);

/// Tells at a glance, from their emitter's Reach, that some runs draw nothing inside a box.
class Horizon {
public:
    Horizon(const Simulation& sim, const EffectState& effect, std::size_t emitter, const Bounds& box)
        : sim_(sim), source_(effect.program->emitters[emitter]), instances_(effect.instances.data()),
          runs_(effect.pools[emitter].runs.data()), box_(box) {}

    /// False says nothing.
    bool hides(std::size_t run) {
        const InstanceState& instance = instances_[run];
        const Bounds& roamed = instance.roamed;
        const float gap = std::max(std::max(roamed.min.x - box_.max.x, box_.min.x - roamed.max.x),
                                   std::max(roamed.min.y - box_.max.y, box_.min.y - roamed.max.y));
        const std::optional<Reach>& reach = source_.reach;
        if (gap <= 0 || !reach || runs_[run].by_hand > 0 || (reach->reads_params && instance.params_set != 0) ||
            (!source_.inherit_velocity.is(0) && roamed.min != roamed.max)) {
            return false;
        }
        if (instance.largest_scale != scale_ || runs_[run].step != step_) {
            measure(instance.largest_scale, runs_[run].step);
        }
        return gap > distance_;
    }

private:
    void measure(float scale, Clock step);

    const Simulation& sim_;
    const Emitter& source_;
    const InstanceState* instances_;
    const Run* runs_;
    Bounds box_;
    float scale_ = -1;
    Clock step_ = 0;
    double distance_ = 0; // For that scale and step.
};

/// Touching counts.
inline bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

} // namespace motes::detail
