// What the addon adds to Godot's editor. It needs no step of enabling.
#pragma once

namespace motes::godot {

void add_editor_plugin();
void remove_editor_plugin();

} // namespace motes::godot
