// Copies of sprites that have an image in place of the game's texture, for where that texture will not do.
#pragma once

#include <motes/sprite.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>

namespace motes::detail {

/// Gives the premultiplied pixels of a part of one of the game's textures, or an empty image if it cannot.
using ReadTexture = std::function<Image(const Texture&, const Region&)>;

class StandIns {
public:
    explicit StandIns(ReadTexture read) : read_(std::move(read)) {}

    /// For a sprite that has a texture. If it has no image, the texture is read back the first time. Null if that
    /// fails.
    std::shared_ptr<const Sprite> of(const std::shared_ptr<const Sprite>& sprite) {
        const auto [entry, is_new] = entries_.try_emplace(sprite);
        if (is_new) {
            const Texture* const texture = sprite->only_texture();
            Sprite made = texture != nullptr ? read_back(*texture, sprite->frames) : *sprite;
            made.texture.reset();
            made.frames = made.frames_in_image;
            entry->second = made.image.pixels.empty() ? nullptr : std::make_shared<const Sprite>(std::move(made));
        }
        return entry->second;
    }

    /// Frees those whose effects are gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
    }

    /// An `image_id` for an image that the adapter has made. Those of all other images are hashes.
    std::uint64_t new_image_id() { return ++latest_id_; }

private:
    // Only the part that holds the frames is read.
    Sprite read_back(const Texture& texture, std::vector<Region> frames) {
        Region part = frames[0];
        for (const Region& frame : frames) {
            const int left = std::min(part.x, frame.x);
            const int top = std::min(part.y, frame.y);
            part = {left, top, std::max(part.x + part.width, frame.x + frame.width) - left,
                    std::max(part.y + part.height, frame.y + frame.height) - top};
        }
        for (Region& frame : frames) {
            frame.x -= part.x;
            frame.y -= part.y;
        }
        return {.image = read_(texture, part), .image_id = new_image_id(), .frames_in_image = std::move(frames)};
    }

    ReadTexture read_;
    // By owner, so that a new sprite at an old one's address is another key.
    std::map<std::weak_ptr<const Sprite>, std::shared_ptr<const Sprite>, std::owner_less<>> entries_;
    std::uint64_t latest_id_ = 0;
};

} // namespace motes::detail
