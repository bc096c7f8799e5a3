// What happened to particles in a step becomes events for the game, and children for the next round of births. It is
// read from their columns on one thread, in order, so that neither depends on how the step was cut into chunks.
#pragma once

#include "sim/world_state.hpp"

namespace motes::detail {

/// Call after their step, and before their clocks move on.
void gather_news(WorldState& world, EffectState& effect, std::size_t emitter, RunRange range);

/// For `world.broods`, once they are in their runs.
void gather_news_of_newborns(WorldState& world, EffectState& effect, std::size_t emitter);

/// Something that happened to one particle, in the world's pixels.
struct Occasion {
    Trigger what = Trigger::birth;
    std::uint32_t slot = 0; ///< In its run.
    float age = 0;          ///< Ticks. For a path, at its start.
    float end_age = 0;      ///< At the tick's end.
    Vec2 position = {};
    Vec2 velocity = {};
    Vec2 normal = {}; ///< For a hit, or a death by one.
    float until = 0;  ///< For a path: the age at its end,
    Vec2 travel = {}; ///< and how far it goes in a tick.
    Color color = {}; ///< Without the instance's tint.
};

/// The run that some Occasions are from.
struct RunView {
    EffectState& effect;
    const Emitter& emitter;
    std::size_t run;
    const Run& state;
    Columns columns;
};

/// Adds to `world.events` and `world.spawns` what the emitter asks for.
void act_on(WorldState& world, const RunView& source, const Occasion& occasion);

} // namespace motes::detail
