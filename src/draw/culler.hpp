// Culling whole runs by their emitter's static bounds, without reading their particles.
#pragma once

#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Tells which runs of one emitter certainly draw nothing inside a box.
class Culler {
public:
    Culler(const Simulation& sim, const EffectState& effect, std::size_t emitter, const Bounds& box)
        : sim_(sim), source_(effect.program->emitters[emitter]), instances_(effect.instances.data()),
          runs_(effect.pools[emitter].runs.data()), box_(box) {}

    /// False says nothing.
    bool hides(std::size_t run) {
        const InstanceState& instance = instances_[run];
        const Bounds& visited = instance.visited;
        const float gap = std::max(std::max(visited.min.x - box_.max.x, box_.min.x - visited.max.x),
                                   std::max(visited.min.y - box_.max.y, box_.min.y - visited.max.y));
        const std::optional<StaticBounds>& static_bounds = source_.static_bounds;
        if (gap <= 0 || !static_bounds || runs_[run].manual_count > 0 ||
            (static_bounds->reads_params && instance.params_set != 0) ||
            (source_.inherits_velocity && instance.has_had_speed) || instance.was_replaced || instance.was_blasted ||
            (source_.catches_up && instance.is_moving())) {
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

} // namespace motes::detail
