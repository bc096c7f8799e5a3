// Godot's curves, gradients and textures.
#pragma once

#include "import/godot/files.hpp"

namespace motes::importing {

/// Each takes the resource itself or a texture made from it, and returns nothing if `key` is not set. `axis` picks one
/// of the curves of a CurveXYZTexture.
std::optional<Signal> curve_at(GodotFiles& files, const Settings& owner, std::string_view key, char axis = 'x');
std::optional<ColorSignal> gradient_at(GodotFiles& files, const Settings& owner, std::string_view key);

/// The first `count` pixels of a texture that holds data, such as points. Bytes are scaled to 1.
std::vector<Rgba> texels_at(GodotFiles& files, const Settings& owner, std::string_view key, std::size_t count);

struct GodotTexture {
    Picture picture;
    std::optional<bool> is_smooth = {}; ///< If it says so itself, as in Godot 3.
};

GodotTexture texture_at(GodotFiles& files, const Settings& owner, std::string_view key, const std::string& name,
                        int depth = 0);

} // namespace motes::importing
