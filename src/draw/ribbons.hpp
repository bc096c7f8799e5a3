// Joining the particles of one run into ribbons.
#pragma once

#include "draw/marks.hpp"
#include "sim/world/world_state.hpp"

namespace motes::detail {

/// How a ribbon looks at one point.
struct RibbonLook {
    float width = 0;
    std::array<float, 4> color = {}; ///< Straight.
    float palette_entry = 0;         ///< The index plus 1, or 0.
};

struct RibbonPoint {
    std::uint32_t strand = 0;
    std::uint32_t order = 0; ///< Settles ties in age.
    float age = 0;           ///< Ticks. Negative for a head, which is no particle but the place where they are born.
    float life = 0;
    Point at = {}; ///< In the world, and then from the camera.
    float parallax = 1;
    RibbonLook look = {};
    RibbonLook at_birth = {};
    Point forward = {}; ///< To the next point that is somewhere else: of length 1, or 0 if there is none.
};

struct RibbonRun {
    const WorldState& world;
    const EffectState& effect;
    std::size_t emitter;
    std::size_t instance;
    float between_ticks;
};

/// Where the run's own ribbon is being born, in the world, if that is one point.
std::optional<Vec2> ribbon_head(const RibbonRun& run);

/// Appends the rungs of each ribbon that may be in view. `points` is scratch. Returns false if memory runs out.
bool build_ribbons(const RibbonRun& run, const Camera& camera, Workspace& workspace, Array<RibbonPoint>& points,
                   ExtraMarks& rungs);

} // namespace motes::detail
