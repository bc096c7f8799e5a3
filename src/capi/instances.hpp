// Playing and steering instances.
#pragma once

#include "capi/convert.hpp"

namespace motes::capi {

PlayOptions play_options(Vec2 position, const motes_play_options& given);

} // namespace motes::capi
