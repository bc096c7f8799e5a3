// What the particles of a Godot node look like.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

void import_look(const GodotEmitter& emitter);

} // namespace motes::importing
