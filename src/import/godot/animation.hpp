// What a Godot scene's AnimationPlayers do to its emitters.
#pragma once

#include "import/godot/tree.hpp"

namespace motes::importing {

struct GodotPlayer {
    std::string path;
    Settings settings;
    const GodotFile* file = nullptr; ///< The one that declares it.
};

/// Gives each emitter the `shift` that an animation which plays by itself switches it on for, and reports the rest.
void read_animations(GodotFiles& files, std::span<const GodotPlayer> players, std::vector<GodotNode>& emitters);

} // namespace motes::importing
