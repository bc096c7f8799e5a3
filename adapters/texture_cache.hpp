// The textures that an adapter has made from images.
#pragma once

#include <motes/sprite.hpp>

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

    /// Frees those whose effects are gone.
    void sweep() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.last_user.expired(); });
    }

    void clear() { entries_.clear(); }

private:
    struct Entry {
        Owner texture;
        std::weak_ptr<const Sprite> last_user;
    };
    std::unordered_map<std::uint64_t, Entry> entries_;
};

} // namespace motes::detail
