// When the particles of Godot's nodes are born, and how they move.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

void import_motion(const GodotEmitter& emitter, const GodotScene& scene);

} // namespace motes::importing
