// Reading the pictures that an effect file names.
#pragma once

#include "effect/sprites/sprite_library.hpp"
#include "io/effect_file.hpp"
#include "motes/io.hpp"

namespace motes::detail {

/// The game's path for a file that another names.
std::string path_beside(const std::string& file, std::string name);

/// Those that the effect needs and the game's resources lack. It adds what goes wrong to the file.
SharedImages read_images(EffectFile& file, const std::string& path, const LoadOptions& options);

} // namespace motes::detail
