// The lengths of a merge, a bloom and a distortion follow the scale of their instances, as all others do.
#pragma once

#include "base/pass_reach.hpp"
#include "draw/looks.hpp"

namespace motes::detail {

struct PassScales {
    float least = largest_pass_scale;
    float most = 0;

    /// Takes in those of some runs that have particles.
    void add(const EffectState& effect, std::size_t emitter, std::size_t first_run, std::size_t end_run) {
        const Formula& of_part = effect.program->emitters[emitter].scale;
        for (std::size_t run = first_run; run < end_run; ++run) {
            if (effect.pools[emitter].runs[run].used > 0) {
                const float scale =
                    std::abs(effect.instances[run].scale * to_float(evaluate_once(of_part, effect.params_of(run))));
                least = std::min(least, scale);
                most = std::max(most, std::min(scale, largest_pass_scale));
            }
        }
    }
};

/// How far out of view the marks of those runs can still show.
inline Vec2 pass_margin(const EffectState& effect, std::size_t emitter, std::size_t first_run, std::size_t end_run) {
    const Passes* const passes = effect.program->emitters[emitter].passes.get();
    if (reach_of(passes, 1) == 0) {
        return {};
    }
    PassScales scales;
    scales.add(effect, emitter, first_run, end_run);
    return {reach_of(passes, scales.most), reach_of(passes, scales.most)};
}

} // namespace motes::detail
