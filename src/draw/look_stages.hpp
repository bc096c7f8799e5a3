// How particles look. Nothing here is stored: it is worked out from the state each time it is drawn.
#pragma once

#include "sim/storage/block.hpp"
#include "sim/world/simulation.hpp"

namespace motes::detail {

/// What an instance contributes to the look of its particles.
struct LookContext {
    float fraction = 0; ///< Of a tick: how far the run's clock is past the stored ages.
    float step = 0;     ///< Ticks in the latest step.
    float back = 0;     ///< Ticks from the moment shown to the latest tick.
    Matrix to_world = {};
    Vec2 origin = {};
    float angle = 0;
    bool mirrored = false;
    float scale = 1;
    Color tint = {};
    int layer = 0;
    bool as_newborn = false; ///< Curves over life are read at their start.
};

LookContext look_context(const EffectState& effect, std::size_t emitter, std::size_t instance, float between_ticks);

/// One block's looks, in world units. A particle is shown if age < life.
struct Looks {
    Operand age; ///< Ticks. Past any life for a particle that is not yet born.
    OperandXY position;
    OperandXY tail;
    OperandXY offset; ///< From the position to a quad's centre.
    Operand width;
    Operand height; ///< The very same column as the width, if they are equal.
    Operand frame;
    Operand angle;       ///< As Column::angle stores it.
    ColorOperands color; ///< Straight.
    Operand parallax = 1;
};

Looks run_look_stages(Block& block, const LookContext& context);

/// With all that carries it, in world units. Call it after run_look_stages.
OperandXY world_velocity(const Block& block, const LookContext& context);

} // namespace motes::detail
