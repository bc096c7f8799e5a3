// What an instance and its world contribute to one step of its particles.
#pragma once

#include "sim/world/emitter_space.hpp"
#include "sim/world/simulation.hpp"

namespace motes::detail {

/// Positions and vectors are in the emitter's space.
struct StepContext {
    float whole_ticks = 0;    ///< How many the clock passes in this step.
    float fraction = 0;       ///< How far it then is past the last of those.
    float start_fraction = 0; ///< And how far it was before.
    bool is_first = false;    ///< The particles are newborn.
    Matrix axes = {};         ///< For world axes, at the instance's scale.
    float scale = 1;
    float scale_in_world = 1;
    EmitterSpace space = {}; ///< Left as it is by default where no stage needs more.
    Vec2 wind = {};
    const ColliderSet* colliders = nullptr;

    // These are set only for an emitter that steps alone.
    Instance instance = {};
    Vec2 position = {};   ///< The instance's.
    Matrix own_axes = {}; ///< For the instance's axes.
    Vec2 anchor = {};
    double seconds = 0; ///< On the run's clock, or within its loop period.
    double period = 0;  ///< Seconds, or 0.
    std::uint32_t run_seed = 0;
};

/// For a step that takes the run's clock from `start` to `end`.
StepContext step_context(const Simulation& sim, const EffectState& effect, std::size_t emitter, std::size_t run,
                         Clock start, Clock end);

} // namespace motes::detail
