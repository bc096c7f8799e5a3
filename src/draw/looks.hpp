// Running the routines that work out how particles look. None of that is stored: it follows from the state each time
// that it is drawn.
#pragma once

#include "draw/marks.hpp"
#include "sim/world/world_state.hpp"
#include "vm/machine.hpp"

namespace motes::detail {

class OrderedInstances;

/// What chose the moment that is shown.
enum class Chooser : std::uint8_t {
    nothing, ///< It is the state as it is stored.
    view,    ///< The game has its own fixed step, and draws its own things at that moment too.
    world,   ///< The game draws its own things as they are now, which is up to a tick later.
};

/// One pool, at the moment that is shown.
struct Scene {
    const WorldState& world;
    const EffectState& effect;
    std::size_t emitter_index;
    float between_ticks;
    Chooser chooser = Chooser::nothing;
    Camera camera = {};
    Sort sort = Sort::none;
    const OrderedInstances* ordered = nullptr; ///< If not null, their ranks stand in for grounds.

    const Emitter& emitter() const { return effect.program->emitters[emitter_index]; }
    const Pool& pool() const { return effect.pools[emitter_index]; }

    /// Where an instance is drawn, which is where the game draws what it is attached to.
    Pose pose_of(const InstanceState& instance) const {
        const bool is_between = chooser == Chooser::view && instance.latest == instance.tick_end;
        return is_between ? between(instance.tick_start, instance.tick_end, between_ticks) : instance.latest;
    }
    /// From where the emitter's births were at the moment shown to where they are as the instance is drawn. A stream's
    /// youngest particles are drawn some of the way along it, or there would be a gap behind a fast instance.
    Vec2 lag_of(std::size_t instance) const;

    /// Whether some runs may be shown later in their step than others.
    bool hurries_newcomers() const { return chooser == Chooser::world && effect.has_newcomers && between_ticks < 1; }
    /// Ticks from the moment shown to the end of a run's latest step.
    float back(const Run& run) const {
        return hurries_newcomers() && run.clock == run.step ? back_in_first_step(run) : run.ticks * (1 - between_ticks);
    }
    float back_in_first_step(const Run& run) const;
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
    /// One of those for the game's material.
    Operand value(std::size_t which) const {
        return (*this)[static_cast<Look>(static_cast<std::size_t>(Look::value) + which)];
    }
    const Block& block() const { return machine_.block(); }

private:
    void provide_inputs(const Block& block);
    void provide_lag(const Block& block);

    const Scene& scene_;
    Machine machine_;
};

} // namespace motes::detail
