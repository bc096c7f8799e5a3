// Where a Godot node's particles start, and how fast.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

void import_launch(const GodotEmitter& emitter);

} // namespace motes::importing
