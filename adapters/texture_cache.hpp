// The textures that an adapter has made from images.
#pragma once

#include "texture_pool.hpp"

#include <motes/sprite.hpp>

#include <bit>
#include <memory>
#include <unordered_map>

namespace motes::detail {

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

    /// A texture with a sprite's image in its top left corner.
    struct Placed {
        const Owner* texture = nullptr; ///< Null on failure.
        int width = 0;                  ///< Of the texture, which may be larger than the image.
        int height = 0;
    };

    /// As `texture_of`, but a fleeting image goes into a texture that earlier ones have used. `make(width, height)`
    /// gives an Owner, and `fill(owner, image)` writes its top left corner and returns whether it could.
    template <class Make, class Fill>
    Placed place(const std::shared_ptr<const Sprite>& sprite, const Make& make, const Fill& fill) {
        const Image& image = sprite->image;
        if (sprite->is_fleeting) {
            const TextureShape shape = {room_for(image.width), room_for(image.height)};
            const Owner& texture = pictures_.borrow(shape, make, sprite);
            return {texture && fill(texture, image) ? &texture : nullptr, shape.width, shape.height};
        }
        const Owner& texture = texture_of(sprite, [&](const Image& /*image*/) {
            Owner made = make(image.width, image.height);
            return made && fill(made, image) ? std::move(made) : Owner();
        });
        return {texture ? &texture : nullptr, image.width, image.height};
    }

    /// Frees those whose effects are gone, and those of fleeting images that have long been idle. Call it once in each
    /// draw.
    void sweep() {
        pictures_.sweep();
        std::erase_if(entries_, [](const auto& entry) { return entry.second.last_user.expired(); });
    }

    void clear() {
        entries_.clear();
        pictures_.clear();
    }

private:
    // A picture's size changes a little in every frame.
    static int room_for(int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(side, 64)))); }

    struct Entry {
        Owner texture;
        std::weak_ptr<const Sprite> last_user;
    };
    std::unordered_map<std::uint64_t, Entry> entries_;
    TexturePool<Owner> pictures_;
};

} // namespace motes::detail
