// What the adapters share about textures and colours.
#pragma once

#include <motes/sprite.hpp>

#include <array>
#include <memory>
#include <unordered_map>

namespace motes::detail {

/// Only a texture of the game's own can have straight alpha. Null is plain colour.
inline bool is_premultiplied(const Sprite* sprite) {
    return sprite == nullptr || !sprite->texture || sprite->texture->premultiplied;
}

/// Red, green, blue and alpha, from 0 to 1.
inline std::array<float, 4> fractions_of(Color color) {
    const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a)};
}

/// `Owner` frees its texture when it is destroyed, and is false if it has none.
template <class Owner>
class TextureCache {
public:
    /// Calls `upload(image)` if there is no texture of an equal image.
    template <class Upload>
    const Owner& texture_of(const std::shared_ptr<const Sprite>& sprite, const Upload& upload) {
        Entry& entry = entries_[sprite->image_id];
        if (!entry.texture) {
            entry.texture = upload(sprite->image);
        }
        entry.last_user = sprite;
        return entry.texture;
    }

    /// Frees those whose effects are gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.last_user.expired(); });
    }

private:
    struct Entry {
        Owner texture;
        std::weak_ptr<const Sprite> last_user;
    };
    std::unordered_map<std::uint64_t, Entry> entries_;
};

} // namespace motes::detail
