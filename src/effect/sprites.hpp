// Finding what the name of a sprite stands for.
#pragma once

#include "motes/effect.hpp"

namespace motes::detail {

/// The name of the image or texture that holds the sprite: its atlas, or else its own.
const std::string& picture_name(const std::string& sprite, const Resources& resources);

/// An error has a message, but no key.
Result<Sprite> make_sprite(const std::string& name, const Resources& resources);

} // namespace motes::detail
