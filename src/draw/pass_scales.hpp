// The lengths of a merge, a bloom and a distortion follow the scale of their instances, as all others do.
#pragma once

#include "base/pass_reach.hpp"
#include "draw/looks.hpp"

namespace motes::detail {

/// The least among those of a range's runs that have particles, or the largest that a pass follows.
inline float least_scale_of(const EffectState& effect, std::size_t emitter, RunRange runs) {
    const Formula& of_part = effect.program->emitters[emitter].scale;
    float least = largest_pass_scale;
    for (std::size_t run = runs.first; run < runs.end; ++run) {
        if (effect.pools[emitter].runs[run].used > 0) {
            const float part = to_float(evaluate_once(of_part, effect.params_of(run)));
            least = std::min(least, std::abs(effect.instances[run].scale * part));
        }
    }
    return least;
}

/// How far out of view an emitter's marks can still show. It allows for any scale, so that which marks an instance has
/// does not depend on its neighbours.
inline Vec2 pass_margin(const Emitter& emitter) {
    const float reach = reach_of(emitter.passes.get(), largest_pass_scale);
    return {reach, reach};
}

} // namespace motes::detail
