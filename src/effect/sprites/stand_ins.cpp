#include "motes/stand_ins.hpp"

#include "base/limits.hpp"
#include "effect/sprites/atlas.hpp"

#include <algorithm>

namespace motes::detail {
namespace {

// Only the part that holds the frames is read. They are packed anew, so that each has a border.
Sprite read_back(const StandIns::ReadTexture& read, const Texture& texture, std::span<const Region> frames) {
    Region part = frames[0];
    for (const Region& frame : frames) {
        const int left = std::min(part.x, frame.x);
        const int top = std::min(part.y, frame.y);
        part = {left, top, std::max(part.x + part.width, frame.x + frame.width) - left,
                std::max(part.y + part.height, frame.y + frame.height) - top};
    }
    const Image image = read ? read(texture, part) : Image();
    if (image.width != part.width || image.height != part.height ||
        std::ssize(image.pixels) != std::ptrdiff_t{part.width} * part.height) {
        return {};
    }
    std::vector<Cutout> cutouts;
    for (const Region& frame : frames) {
        cutouts.push_back({&image, {frame.x - part.x, frame.y - part.y, frame.width, frame.height}, {}, {}, true});
    }
    std::size_t budget = limits::sprite_pixels;
    Result<Sprite> sprite = make_atlas(cutouts, budget);
    return sprite ? std::move(sprite).value() : Sprite();
}

} // namespace

std::shared_ptr<const Sprite> StandIns::of(const std::shared_ptr<const Sprite>& sprite) {
    const auto [entry, is_new] = entries_.try_emplace(sprite);
    if (is_new) {
        const Texture* const texture = sprite->only_texture();
        Sprite made = texture != nullptr ? read_back(read_, *texture, sprite->frames) : *sprite;
        made.texture.reset();
        made.frames = made.frames_in_image;
        entry->second = made.image.pixels.empty() ? nullptr : std::make_shared<const Sprite>(std::move(made));
    }
    return entry->second;
}

void StandIns::sweep() {
    std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace motes::detail
