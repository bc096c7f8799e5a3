// Where a sprite's frames are read.
#pragma once

#include "base/mark_bits.hpp"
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

/// The same for the rungs of a batch, taken in order. Neighbours mostly have one frame.
class RungPlaces {
public:
    struct Place {
        float u, top, bottom;
    };

    /// `plain` is for a batch with no sprite.
    RungPlaces(const Batch& batch, const Bounds& plain)
        : places_(batch.sprite ? FramePlaces(batch) : FramePlaces()), details_(batch.detail.data()),
          frames_(batch.frame.empty() ? nullptr : batch.frame.data()) {
        show(batch.sprite ? places_.of(0) : plain);
    }

    Place of(std::size_t rung) {
        if (frames_ != nullptr && frames_[rung] != frame_) {
            frame_ = frames_[rung];
            show(places_.of(frame_));
        }
        return {uv_.min.x + static_cast<float>(details_[rung] & low_field) * per_step_, uv_.min.y, uv_.max.y};
    }

private:
    void show(const Bounds& uv) {
        uv_ = uv;
        per_step_ = (uv.max.x - uv.min.x) / low_field;
    }

    FramePlaces places_;
    const std::uint32_t* details_;
    const std::uint32_t* frames_;
    std::uint32_t frame_ = 0;
    Bounds uv_;
    float per_step_ = 0;
};

} // namespace motes::detail
