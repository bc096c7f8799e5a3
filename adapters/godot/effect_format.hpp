// Has Godot load and save .toml files as MotesEffects, with no step of importing.
#pragma once

namespace motes::godot {

void add_effect_format();
void remove_effect_format();

} // namespace motes::godot
