// Asking for what a phase will read of the effects, before it needs it.
#pragma once

#include "sim/world/simulation.hpp"
#include "simd/prefetch.hpp"

namespace motes::detail {

/// For all that are playing: their pools, the facts of their emitters, and the head of one routine of each.
inline void prefetch_emitters(const Simulation& sim, Routine Emitter::*routine) {
    for (const EffectState& effect : sim.playing_effects()) {
        prefetch_items(&effect.program->emitters, 1);
        prefetch_front(effect.pools);
    }
    for (const EffectState& effect : sim.playing_effects()) { // The loop above has fetched where these are.
        for (const Emitter& emitter : effect.program->emitters) {
            prefetch_items(&emitter.columns, 1);
            prefetch_items(&emitter.motion, 1);
            prefetch_items(&(emitter.*routine), 1);
        }
    }
}

/// The first of its instances, and their runs.
inline void prefetch_instances(const EffectState& effect) {
    prefetch_front(effect.instances);
    for (const Pool& pool : effect.pools) {
        prefetch_front(pool.runs);
    }
}

} // namespace motes::detail
