// The stages that give a new particle its life, its position and its launch.
#pragma once

#include "sim/storage/block.hpp"

namespace motes::detail {

/// Where, and from what, each newborn is born.
struct SpawnParams {
    OperandXY origin; ///< Its instance's position at that moment, or its parent's.
    Operand rotation;
    Operand mirror; ///< -1 or 1. Mirroring in x comes before the rotation.
    float scale = 1;
    float scale_in_world = 1;
    OperandXY velocity; ///< What it can inherit.
    OperandXY outward;  ///< For a point, along the instance's axes. Any length; 0 for any way.
    Operand ground;     ///< What its own floor is measured from.
    Operand is_manual;  ///< 1 if the game asked for it.
    Operand rank;       ///< Its place in an even burst,
    Operand total;      ///< and the size of that burst, or 0.
};

/// Fills the seed, age, position, velocity, life and angle of newborns, whose seeds must hold their `unmixed_seed`.
/// They have `lived` so many ticks when the run's clock is `fraction` past a whole one.
void run_birth_stages(Block& block, const SpawnParams& spawn_params, const Operand& lived, float fraction);

/// A life in seconds as its column stores it.
float stored_life(float seconds, float tick_rate);

} // namespace motes::detail
