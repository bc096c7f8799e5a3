// What the name of a sprite can stand for: an image, one of the game's own textures, or a region of either.
#pragma once

#include "motes/types.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace motes {

/// A texture that the game has made, and must keep for as long as it draws effects that use it.
struct Texture {
    std::uint64_t handle = 0; ///< Means something only to the renderer. Each adapter has a function that makes one.
    int width = 0;            ///< From 1 to 16384, as is the height.
    int height = 0;
    bool premultiplied = false;
    /// Set by an adapter that reads it back for a Blur, which then has no cause to warn of it when it is updated.
    bool is_read_back = false;

    bool operator==(const Texture&) const = default;
};

/// The frames that a batch can show. It has an image, a texture or both. Besides an effect's own frames, it may have
/// smaller copies and the stages of a material, among which each mark has already chosen. All soft shapes share one.
struct Sprite {
    /// Premultiplied, and holding only the frames. If there are several, each has a border that repeats its edge.
    /// Empty if the game gave only a texture.
    Image image = {};
    std::uint64_t image_id = 0;          ///< Equal for equal images, so that a renderer can upload each once.
    std::optional<Texture> texture = {}; ///< A renderer should use this, if it can, rather than upload the image.
    std::vector<Region> frames = {};     ///< Their places in the texture or, without one, in the image. Never empty.
    std::vector<Region> frames_in_image = {};
    /// For each pixel of the image, the entry of the effect's palette that it was written as plus 1, or 0. May be
    /// empty.
    std::vector<std::uint16_t> palette_indices = {};
    /// The four pixels in the image's top left corner are white, so marks of plain colour can share a draw call with
    /// it.
    bool has_white_corner = false;
    /// The image is a Compositor's picture of one frame, and its id will not come again.
    bool is_fleeting = false;

    /// The texture, if there is no image; or else null.
    const Texture* only_texture() const { return texture && image.pixels.empty() ? &*texture : nullptr; }
};

} // namespace motes
