// What Godot 4's GPU nodes add to a particle's velocity, or do to it, besides the forces that a CPU node has too.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

/// Call it once the launch and the forces are set.
void import_velocities(const GodotEmitter& emitter);

} // namespace motes::importing
