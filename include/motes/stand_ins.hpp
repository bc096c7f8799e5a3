// For motes's own renderers: copies of sprites that have an image in place of the game's texture, for where that
// texture will not do. A game has no need of it.
#pragma once

#include "motes/sprite.hpp"

#include <functional>
#include <map>
#include <memory>

namespace motes::detail {

class StandIns {
public:
    /// Gives the premultiplied pixels of a part of one of the game's textures, or an empty image if it cannot.
    using ReadTexture = std::function<Image(const Texture&, const Region&)>;

    /// `read` may be empty.
    explicit StandIns(ReadTexture read) : read_(std::move(read)) {}

    /// For a sprite that has a texture. If it has no image, the texture is read back the first time. Null if that
    /// fails.
    std::shared_ptr<const Sprite> of(const std::shared_ptr<const Sprite>& sprite);

    /// Frees those whose effects are gone.
    void sweep();

private:
    ReadTexture read_;
    // By owner, so that a new sprite at an old one's address is another key.
    std::map<std::weak_ptr<const Sprite>, std::shared_ptr<const Sprite>, std::owner_less<>> entries_;
};

} // namespace motes::detail
