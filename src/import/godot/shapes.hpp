// Where the particles of a Godot node are born.
#pragma once

#include "import/godot/emitter.hpp"

namespace motes::importing {

/// Returns whether births have normals, which launches are measured from.
bool import_shape(const GodotEmitter& emitter, bool needs_normals);

} // namespace motes::importing
