// Where a sprite's frames are read.
#pragma once

#include "motes/world.hpp"

namespace motes::detail {

struct FramePlaces {
    FramePlaces() = default;
    /// The batch must have a sprite.
    explicit FramePlaces(const Batch& batch)
        : regions(batch.sprite->frames.data()),
          size{static_cast<float>(batch.sprite->texture ? batch.sprite->texture->width : batch.sprite->image.width),
               static_cast<float>(batch.sprite->texture ? batch.sprite->texture->height : batch.sprite->image.height)},
          inset(batch.sprite->texture && batch.filter == Filter::linear ? 0.5F : 0) {}

    /// From 0 to 1 across the picture.
    Bounds of(std::size_t frame) const {
        const Region& region = regions[frame];
        const auto low = [&](int edge, float side) {
            return (static_cast<float>(edge) + (edge > 0 ? inset : 0)) / side;
        };
        const auto high = [&](int edge, float side) {
            return (static_cast<float>(edge) - (static_cast<float>(edge) < side ? inset : 0)) / side;
        };
        return {{low(region.x, size.x), low(region.y, size.y)},
                {high(region.x + region.width, size.x), high(region.y + region.height, size.y)}};
    }

    const Region* regions = nullptr;
    Vec2 size = {};
    /// The frames of the game's own atlas have no borders, so a linear filter must stay this far inside them.
    float inset = 0;
};

} // namespace motes::detail
