// Running the routines that work out how particles look. None of that is stored: it follows from the state each time
// that it is drawn.
#pragma once

#include "draw/marks.hpp"
#include "sim/world/world_state.hpp"
#include "vm/machine.hpp"

namespace motes::detail {

/// One pool, at the moment that is shown.
struct Scene {
    const WorldState& world;
    const EffectState& effect;
    std::size_t emitter_index;
    float between_ticks;
    Camera camera = {};

    const Emitter& emitter() const { return effect.program->emitters[emitter_index]; }
    const Pool& pool() const { return effect.pools[emitter_index]; }
    /// Ticks from that moment to the end of a run's latest step.
    float back(const Run& run) const { return run.ticks * (1 - between_ticks); }
    /// What is added to a stored age to give the one shown.
    float age_offset(const Run& run) const { return run.fraction - back(run); }
    /// What is still to be taken from Look::x and Look::y.
    Vec2 camera_left() const {
        return !emitter().has_parallax ? Vec2{std::floor(camera.center.x), std::floor(camera.center.y)} : Vec2{};
    }
};

class LookMachine {
public:
    /// The routine is one of the emitter's whose results are Looks.
    LookMachine(const Scene& scene, const Routine& routine, float* workspace)
        : scene_(scene), machine_(scene.world.target, routine, workspace, scene.effect.param_rows()) {}

    void run(const Block& block);

    Operand operator[](Look which) const { return machine_.result(which); }
    const Block& block() const { return machine_.block(); }

private:
    void provide_inputs(const Block& block);

    const Scene& scene_;
    Machine machine_;
};

} // namespace motes::detail
