// What a loop does to emitters that wrap. Where their particles are is a matter of chance, so they can be rearranged.
#pragma once

#include "bake/plan.hpp"

namespace motes::detail::baking {

/// Makes the frame the tile, at the same density, along each axis on which the births fill the tile.
void tile_weather(Plan& plan);

/// In a loop, a particle that outlives it is seen several times over, once for each period. If it hardly moves, those
/// pile up and leave gaps elsewhere. So this gives such weather lives as short as the loop, and more births to make up.
Diagnostics hasten_weather(Plan& plan, double seconds);

} // namespace motes::detail::baking
