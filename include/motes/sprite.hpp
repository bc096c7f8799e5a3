// What the name of a sprite can stand for: an image, one of the game's own textures, or a region of either.
#pragma once

#include "motes/types.hpp"

#include <cstdint>
#include <optional>

namespace motes {

/// A texture that the game has made, and must keep for as long as it draws effects that use it.
struct Texture {
    std::uint64_t handle = 0; ///< Means something only to the renderer. Each adapter has a function that makes one.
    int width = 0;            ///< From 1 to 16384, as is the height.
    int height = 0;
    bool premultiplied = false;

    bool operator==(const Texture&) const = default;
};

/// Pixels of a picture, counted from the start of its first row, which is drawn at the top.
struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Region&) const = default;
};

/// What a batch of quads shows. It has an image, a texture or both.
struct Sprite {
    Image image = {};           ///< Premultiplied, and cut to the region. Empty if the game gave only a texture.
    std::uint64_t image_id = 0; ///< Equal for equal images, so that a renderer can upload each once.
    std::optional<Texture> texture = {}; ///< A renderer should use this, if it can, rather than upload the image.
    Region region = {};                  ///< Its place in the texture or, without one, the whole of the image.
};

} // namespace motes
